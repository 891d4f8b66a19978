"""Reading the public events: from the bus as a subscriber may, or from the outbox when there is no bus."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from nats.js.api import ConsumerConfig, DeliverPolicy
from nats.js.errors import NotFoundError, ServiceUnavailableError

from fondly.bus.connection import visit
from fondly.bus.subjects import EVENTS_STREAM
from fondly.catalogue import outbox
from fondly.catalogue.database import Catalogue
from fondly.events.public import SUBJECT_PREFIX
from fondly.settings import Settings

POLL_SECONDS = 0.5
FORGET_SECONDS = 300.0  # how long the broker keeps the place of a reader that has no name
BATCH = 100

Show = Callable[[dict[str, Any]], None]


def follow_outbox(catalogue: Catalogue, show: Show, *, past: bool, follow: bool) -> None:
    with catalogue.read() as db:
        position = 0 if past else outbox.newest(db)
    while True:
        with catalogue.read() as db:
            letters = list(outbox.after(db, position))
        for letter in letters:
            position = letter.position
            if letter.event:
                show(letter.event)
        if not letters:
            if not follow:
                return
            time.sleep(POLL_SECONDS)


async def follow_bus(
    settings: Settings, show: Show, *, past: bool, follow: bool, durable: str | None
) -> None:
    async with visit(settings, inbox_prefix="_INBOX") as client:
        client.options.update(max_reconnect_attempts=-1, reconnect_time_wait=1)
        js = client.jetstream()
        config = ConsumerConfig(
            deliver_policy=DeliverPolicy.ALL if past else DeliverPolicy.NEW,
            inactive_threshold=None if durable else FORGET_SECONDS,
        )
        reader = await js.pull_subscribe(SUBJECT_PREFIX + ">", durable, EVENTS_STREAM, config)
        while True:
            with suppress(TimeoutError, ServiceUnavailableError):
                for message in await reader.fetch(BATCH, timeout=POLL_SECONDS):
                    show(json.loads(message.data))
                    await message.ack_sync()
            with suppress(TimeoutError, ServiceUnavailableError, NotFoundError):
                try:
                    state = await reader.consumer_info()
                    if not (follow or state.num_pending or state.num_ack_pending):
                        if not durable:
                            await js.delete_consumer(EVENTS_STREAM, state.name)
                        return
                except NotFoundError:  # the broker has lost our place
                    reader = await js.pull_subscribe(SUBJECT_PREFIX + ">", durable, EVENTS_STREAM, config)
