"""Running the api service."""

import os
import signal
import socket
import sys
from contextlib import closing

import uvicorn

from fondly.api.app import create_app
from fondly.api.chores import chores
from fondly.api.settings import WebSettings
from fondly.errors import FondlyError
from fondly.settings import load
from fondly.wiring import Ports

STOPPING_SECONDS = 20  # that requests in progress get
IDLE_SECONDS = 75  # longer than proxies keep an idle connection, so that none is closed under them
EVERY_ADDRESS = ("0.0.0.0", "::")


def serve(ports: Ports, host: str, port: int, *, announce: bool = False) -> None:
    """Returns once SIGINT or SIGTERM has stopped it."""
    web = load(WebSettings)
    app = create_app(ports, web)
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,  # a path can hold a link's secret
        server_header=False,
        forwarded_allow_ips=web.trusted_proxies,
        timeout_keep_alive=IDLE_SECONDS,
        timeout_graceful_shutdown=STOPPING_SECONDS,
    )
    server, listener = uvicorn.Server(config), _listen(host, port)
    for stop in (signal.SIGINT, signal.SIGTERM):  # uvicorn raises the signal again at the end
        signal.signal(stop, server.handle_exit)
    name = "localhost" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    address = f"http://{name}:{listener.getsockname()[1]}"
    if announce:
        elsewhere = " On a phone, put this machine's address for localhost." if host in EVERY_ADDRESS else ""
        print(f"Fondly is at {address}/ until you press Ctrl-C.{elsewhere}", file=sys.stderr, flush=True)
    with chores(ports, web, address), closing(app.state.isolation):
        server.run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else "there is no such address"
        raise FondlyError(f"Can't listen on {host}, port {port}: {why}. Check --host and --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # asyncio sets it only on its own sockets
    return listener
