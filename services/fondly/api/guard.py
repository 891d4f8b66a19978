"""What holds for every request: no changes asked for by other sites, strict headers, and a log line."""

import time
from urllib.parse import urlsplit

import structlog
from prometheus_client import Histogram
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

SESSION_COOKIE = "fondly_session"
READING = ("GET", "HEAD", "OPTIONS")
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",  # what is hidden must not live on in a browser
}

REQUEST_SECONDS = Histogram(
    "fondly_http_request_seconds",
    "The time until an answer began.",
    ["status"],
    buckets=(0.01, 0.03, 0.1, 0.3, 1, 3, 10, 100),
)

log = structlog.get_logger()


def is_forged(request: Request, public_url: str | None) -> bool:
    """Browsers say where a request comes from: `Sec-Fetch-Site` over HTTPS, and `Origin` over plain HTTP too.

    With neither it is a script, which uses a token; so a change that leans on the cookie alone is refused.
    """
    if request.method in READING:
        return False
    if site := request.headers.get("sec-fetch-site"):
        return site != "same-origin"
    if origin := request.headers.get("origin"):
        ours = (request.headers.get("host"), public_url and urlsplit(public_url).netloc)
        return origin.partition("://")[2] not in filter(None, ours)
    return SESSION_COOKIE in request.cookies


class Guard:
    def __init__(self, app: ASGIApp, public_url: str | None) -> None:
        self._app, self._public_url = app, public_url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began = time.monotonic()

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if scope["path"].startswith("/static/"):
                    headers["Cache-Control"] = "no-cache"
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
                _log(scope, message["status"], time.monotonic() - began)
            await send(message)

        app = self._app
        if is_forged(Request(scope), self._public_url):
            app = JSONResponse({"detail": "This request did not come from Fondly's own pages."}, 403)
        return await app(scope, receive, send_guarded)


def _log(scope: Scope, status: int, seconds: float) -> None:
    """Names the route and not the path, which may hold a link's secret or a file's name."""
    REQUEST_SECONDS.labels(status).observe(seconds)
    write = log.debug if scope["method"] in READING else log.info
    route, media_id = getattr(scope.get("route"), "path", None), scope.get("path_params", {}).get("item")
    write(
        "request",
        method=scope["method"],
        route=route,
        status=status,
        seconds=round(seconds, 3),
        media_id=media_id,
    )
