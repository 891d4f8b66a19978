"""Connecting to NATS, for a moment or for the life of a service."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import nats
from nats.aio.client import Client

from fondly.errors import FondlyError
from fondly.settings import Settings

INBOX_PREFIX = "_FONDLY"  # work is delivered to inboxes, and subscribers may read the usual `_INBOX`
BUS_ERRORS = (nats.errors.Error, OSError)


def bus_url(settings: Settings) -> str:
    if settings.nats_url is None:
        raise FondlyError("Services need a bus. Set FONDLY_NATS_URL to nats://user:password@host:4222.")
    return settings.nats_url.get_secret_value()


def explain(error: BaseException) -> str:
    """In words that hold no part of the URL."""
    if isinstance(error, nats.js.errors.NotFoundError):
        return "The streams are missing from the bus. Run `fondly migrate`."
    if isinstance(error, nats.js.errors.Error):
        return f"JetStream isn't ready or refused the request ({error}). Check the server of FONDLY_NATS_URL."
    if "violation" in str(error).lower():
        return "The bus refused the account. Check the user and password in FONDLY_NATS_URL."
    return "The bus doesn't answer. Check FONDLY_NATS_URL and its server."


@asynccontextmanager
async def visit(settings: Settings, **options: Any) -> AsyncIterator[Client]:
    """A connection that gives up at once, with a `FondlyError`."""
    seen: list[Exception] = []

    async def note(error: Exception) -> None:
        seen.append(error)  # a denial is told here, while the caller sees only a timeout

    client = Client()
    brief = {"inbox_prefix": INBOX_PREFIX, "max_reconnect_attempts": 1, "reconnect_time_wait": 0}
    try:
        await client.connect(bus_url(settings), error_cb=note, **brief | options)
        try:
            yield client
        finally:
            await client.close()
    except BUS_ERRORS as error:
        raise FondlyError(explain(seen[-1] if seen else error)) from None
