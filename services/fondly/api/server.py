"""Running the api service."""

import socket

import uvicorn

from fondly.api.app import create_app
from fondly.api.settings import WebSettings
from fondly.errors import FondlyError
from fondly.wiring import Ports

STOPPING_SECONDS = 20  # that requests in progress get


def serve(ports: Ports, host: str, port: int) -> None:
    """Returns once SIGINT or SIGTERM has stopped it."""
    web = WebSettings()
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise FondlyError(f"Can't listen on {host}, port {port}: {error.strerror}.") from None
    config = uvicorn.Config(
        create_app(ports, web),
        log_level="warning",
        access_log=False,  # a path can hold a link's secret
        server_header=False,
        forwarded_allow_ips=web.trusted_proxies,
        timeout_graceful_shutdown=STOPPING_SECONDS,
    )
    uvicorn.Server(config).run([listener])
