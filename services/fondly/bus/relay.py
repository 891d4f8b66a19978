"""Copies the outbox to the public stream, in order."""

import asyncio
import json

import sqlalchemy as sa
from nats.js import JetStreamContext
from nats.js.api import Header
from nats.js.errors import BadRequestError, NotFoundError

from fondly.bus.subjects import EVENTS_STREAM, MESSAGE_ID
from fondly.catalogue import outbox, owed
from fondly.catalogue.database import Catalogue
from fondly.events.public import SUBJECT_PREFIX
from fondly.monitoring import metrics

CONTENT_TYPE = "application/cloudevents+json"
WRONG_LAST_SEQUENCE = 10071  # JetStream's error code


class Relay:
    """The stream's last event says how far the copy has got, so what the broker loses is sent again.

    Each event is stored only if the stream is as we last saw it, so any number of relays may run.
    """

    def __init__(self, catalogue: Catalogue, js: JetStreamContext) -> None:
        self._catalogue, self._js = catalogue, js
        self._last: tuple[int, str] | None = None  # the sequence and id at the stream's end
        self._position = 0  # in the outbox; beyond that event if hidden ones follow it

    async def catch_up(self) -> None:
        if (last := await self._stream_end()) != self._last:
            self._position = await asyncio.to_thread(self._position_of, last[1])
            self._last = last
        sequence, _ = last
        while letters := await asyncio.to_thread(self._next):
            for position, subject, event in letters:
                if event:
                    headers = {
                        MESSAGE_ID: event["id"],
                        Header.EXPECTED_LAST_SEQUENCE.value: str(sequence),
                        "content-type": CONTENT_TYPE,
                    }
                    try:
                        stored = await self._js.publish(subject, json.dumps(event).encode(), headers=headers)
                    except BadRequestError as error:
                        if error.err_code == WRONG_LAST_SEQUENCE:
                            return
                        raise
                    if not stored.duplicate:
                        sequence, self._last = stored.seq, (stored.seq, event["id"])
                        metrics.RELAYED.inc()
                self._position = position

    async def _stream_end(self) -> tuple[int, str]:
        try:
            last = await self._js.get_last_msg(EVENTS_STREAM, SUBJECT_PREFIX + ">")
        except NotFoundError:
            return (await self._js.stream_info(EVENTS_STREAM)).state.last_seq, ""
        return last.seq or 0, (last.headers or {}).get(MESSAGE_ID, "")

    def _position_of(self, event_id: str) -> int:
        with self._catalogue.read() as db:
            return db.scalar(sa.select(owed.outbox.c.position).where(owed.outbox.c.id == event_id)) or 0

    def _next(self) -> list[outbox.Letter]:
        with self._catalogue.read() as db:
            return list(outbox.after(db, self._position))
