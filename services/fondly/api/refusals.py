"""Turning errors into answers: JSON with a `detail` in plain words, or a page for a browser."""

from collections.abc import Mapping
from urllib.parse import urlencode

import sqlalchemy as sa
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from fondly.api.pages.rendering import render
from fondly.errors import BadFile, FondlyError, MissingObject, Outage, as_fondly_error

EXPLAINED = (HTTPException, RequestValidationError, FondlyError, MissingObject, ClientDisconnect)
OUTAGES = (OSError, sa.exc.OperationalError)


def explain_errors(app: FastAPI) -> None:
    for kind in (*EXPLAINED, *OUTAGES):
        app.add_exception_handler(kind, _refuse)


def status_and_words(error: Exception) -> tuple[int, str]:
    match error:
        case HTTPException():
            return error.status_code, error.detail
        case RequestValidationError():
            faults = (f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors()[:5])
            return 422, "; ".join(faults)
        case BadFile(code="too_large"):
            return 413, str(error)
        case Outage():
            return 503, str(error)
        case FondlyError():
            return 422, str(error)
        case MissingObject():
            return 404, "That has not been made yet."
        case ClientDisconnect():
            return 400, "The upload was cut short."
    return 503, str(as_fondly_error(error) or "The library can't be reached just now. Try again in a moment.")


def _refuse(request: Request, error: Exception) -> Response:
    status, words = status_and_words(error)
    headers: Mapping[str, str] | None = getattr(error, "headers", None)
    in_a_browser = "text/html" in request.headers.get("accept", "")
    if not in_a_browser or (status == 401 and request.url.path.startswith(("/api/", "/dav/"))):
        return JSONResponse({"detail": words.encode(errors="replace").decode()}, status, headers)
    if status == 401:
        back = request.url.path if request.method == "GET" else "/"
        return RedirectResponse("/sign-in?" + urlencode({"then": back}), 303)
    return render(request, "refused", status=status, status_code=status, reason=words)
