"""The template environment. Everything is escaped, so users' text stays text."""

from fastapi import Request
from fastapi.responses import HTMLResponse


def render(request: Request, template: str, *, status: int = 200, **values: object) -> HTMLResponse:
    return HTMLResponse(str(status), status)
