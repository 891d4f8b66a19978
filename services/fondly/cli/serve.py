"""`fondly serve`."""

from contextlib import nullcontext
from pathlib import Path

import click

from fondly.cli.service import API_PORT


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets the home network in.")
@click.option("--port", type=click.IntRange(0, 65535), default=API_PORT, show_default=True)
@click.option(
    "--watch",
    multiple=True,
    metavar="FOLDER",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Keep importing from this folder, as `fondly watch add` does.",
)
def command(host: str, port: int, watch: tuple[Path, ...]) -> None:
    """Run the family's app, the HTTP API and the WebDAV inbox.

    It also imports from watched folders and, unless FONDLY_NATS_URL is set, analyses what arrives.
    On first start it prints a link that makes the admin's account.
    """
    from fondly import logs
    from fondly.api.server import serve
    from fondly.intake import watching
    from fondly.runners.embedded import EmbeddedRunner
    from fondly.wiring import Ports

    logs.configure("warning")
    ports = Ports()
    with ports.catalogue.write() as db:
        known = {folder for folder, _ in watching.watched(db)}  # these keep their exclusions and privacy
        for folder in {folder.resolve() for folder in watch} - known:
            watching.watch(db, folder)
    with nullcontext() if ports.settings.nats_url else EmbeddedRunner(ports):
        serve(ports, host, port, announce=True)
