"""Connecting to NATS, for a moment or for the life of a service."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import nats
import structlog
from nats.aio.client import Client

from fondly.errors import FondlyError, Outage
from fondly.settings import Settings

if TYPE_CHECKING:
    from faststream.nats import NatsBroker

PING_SECONDS = 10  # a server that vanishes without a word is noticed after three
INBOX_PREFIX = "_FONDLY"  # work is delivered to inboxes, and subscribers may read the usual `_INBOX`
BUS_ERRORS = (nats.errors.Error, OSError)


def bus_url(settings: Settings) -> str:
    url = settings.nats_url.get_secret_value() if settings.nats_url else ""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("nats", "tls") and parts.hostname and parts.port != 0:
            return url
    raise FondlyError("FONDLY_NATS_URL must name the bus, like nats://user:password@host:4222.")


def _is_denial(error: BaseException) -> bool:
    return "violation" in str(error).lower()


def explain(error: BaseException) -> str:
    """In words that hold no part of the URL."""
    if isinstance(error, nats.js.errors.NotFoundError):
        return "The streams are missing from the bus. Run `fondly migrate`."
    if isinstance(error, nats.js.errors.Error):
        return f"JetStream isn't ready or refused the request ({error}). Check the server of FONDLY_NATS_URL."
    if _is_denial(error):
        return "The bus refused the account. Check the user and password in FONDLY_NATS_URL."
    return "The bus doesn't answer. Check FONDLY_NATS_URL and its server."


@asynccontextmanager
async def visit(settings: Settings, inbox_prefix: str = INBOX_PREFIX) -> AsyncIterator[Client]:
    """A connection that gives up at once, with an `Outage`."""
    seen: list[Exception] = []

    async def note(error: Exception) -> None:
        seen.append(error)  # a denial is told here, while the caller sees only a timeout

    client = Client()
    try:
        await client.connect(
            bus_url(settings),
            error_cb=note,
            inbox_prefix=inbox_prefix,
            max_reconnect_attempts=1,
            reconnect_time_wait=0,
        )
        try:
            yield client
        finally:
            await client.close()
    except BUS_ERRORS as error:
        denial = next(filter(_is_denial, seen), None)  # the server may reset the connection after it
        raise Outage(explain(denial or (seen[-1] if seen else error))) from None


def lasting_broker(settings: Settings, name: str, *, graceful_seconds: float) -> "NatsBroker":
    """A broker that waits for its server, at the start and after any outage."""
    from faststream.nats import NatsBroker

    async def complain(error: Exception) -> None:
        structlog.get_logger().warning("bus trouble", reason=explain(error))

    return NatsBroker(
        bus_url(settings),
        name=f"fondly-{name}",
        inbox_prefix=INBOX_PREFIX,
        error_cb=complain,
        max_reconnect_attempts=-1,
        reconnect_time_wait=1,
        ping_interval=PING_SECONDS,
        graceful_timeout=graceful_seconds,
        logger=None,
    )
