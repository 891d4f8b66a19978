"""Putting work on the bus."""

import asyncio

from faststream.nats import NatsBroker
from nats.errors import MaxPayloadError

from fondly.bus import subjects
from fondly.bus.connection import BUS_ERRORS
from fondly.bus.subjects import FIRST_TRY, Retry
from fondly.events.work import Work

CONFIRM_SECONDS = 5.0  # a broker that syncs every write to a busy disk needs more than the default 0.5
RESEND_SECONDS = 0.5


async def send(broker: NatsBroker, event: Work, retry: Retry = FIRST_TRY) -> None:
    """Returns once the broker has stored it, however long the broker is away."""
    headers = {subjects.MESSAGE_ID: subjects.message_id(event, retry), subjects.RETRY_HEADER: str(retry)}
    while True:
        try:
            await broker.publish(
                event.model_dump_json().encode(),
                subjects.subject_of(type(event)),
                headers=headers | {"content-type": "application/json"},
                stream=subjects.WORK_STREAM,
                timeout=CONFIRM_SECONDS,
            )
            return
        except MaxPayloadError:
            raise
        except BUS_ERRORS:
            await asyncio.sleep(RESEND_SECONDS)
