import click

SERVICES = ("ingest", "audio-features", "video-features", "scoring", "faces", "emotion", "selection", "api")
API_PORT = 8420


@click.command()
@click.argument("name", type=click.Choice(SERVICES), metavar="NAME")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=f"For /healthz, /readyz and /metrics. Default: {API_PORT} for api, and otherwise any free port.",
)
def command(name: str, host: str, port: int | None) -> None:
    """Run one service on the bus in FONDLY_NATS_URL.

    NAME is ingest, audio-features, video-features, scoring, faces, emotion, selection or api. Run all
    eight, and as many replicas of each as you like. Logs go to standard error, one JSON object a line.
    """
    import asyncio

    import structlog

    from fondly import logs
    from fondly.bus.connection import bus_url
    from fondly.checks.dependencies import catalogue_errors_explained
    from fondly.flow import BY_NAME
    from fondly.wiring import Ports

    ports = Ports()
    bus_url(ports.settings)
    if name in ("ingest", "selection", "api"):
        with catalogue_errors_explained(ports.settings):
            _ = ports.catalogue  # refuses a malformed URL; a server that is down is waited for
    logs.configure("info")
    structlog.contextvars.bind_contextvars(service=name)
    if name == "api":
        from fondly.api.server import serve

        serve(ports, host, API_PORT if port is None else port)
    else:
        from fondly.bus.runner import run_service

        asyncio.run(run_service(BY_NAME[name], ports, host, port or 0))
