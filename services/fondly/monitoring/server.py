"""`/healthz`, `/readyz` and `/metrics` for a service that has no other HTTP."""

import asyncio
import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import structlog

from fondly.errors import FondlyError
from fondly.monitoring.metrics import render_metrics
from fondly.monitoring.readiness import faults
from fondly.wiring import Ports

STUCK_SECONDS = 5.0  # an event loop that takes longer to answer needs a restart


@contextmanager
def monitor(ports: Ports, service: str, host: str, port: int) -> Iterator[None]:
    """Port 0 takes any free one. The address is logged."""
    loop = asyncio.get_running_loop()

    def stuck() -> dict[str, str]:
        turned = threading.Event()
        loop.call_soon_threadsafe(turned.set)
        return {} if turned.wait(STUCK_SECONDS) else {"service": "It is stuck."}

    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_GET(self) -> None:
            if self.path == "/metrics":
                self._answer(200, *render_metrics())
            elif self.path in ("/healthz", "/readyz"):
                wrong = stuck() if self.path == "/healthz" else faults(ports, service)
                body = json.dumps({"ok": not wrong, "faults": wrong}).encode()
                self._answer(503 if wrong else 200, body, "application/json")
            else:
                self.send_error(404)

        def _answer(self, status: int, body: bytes, content_type: str) -> None:
            self.send_response(status)
            self.send_header("Content-Type", content_type)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *args: object) -> None:
            """Probes would drown the log."""

    try:
        server = ThreadingHTTPServer((host, port), Handler)
    except OSError as error:
        raise FondlyError(
            f"Can't listen on {host}:{port}: {error.strerror}. Check --host and --port."
        ) from None
    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        structlog.get_logger().info("monitoring", url=f"http://{host}:{server.server_port}")
        try:
            yield
        finally:
            server.shutdown()
