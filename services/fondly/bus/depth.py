"""How much work is on the bus."""

import asyncio
from collections.abc import Sequence

from nats.js import JetStreamContext
from nats.js.api import ConsumerInfo

from fondly.bus import subjects
from fondly.bus.connection import visit
from fondly.flow import STAGES
from fondly.settings import Settings


async def read_consumers(js: JetStreamContext) -> list[ConsumerInfo]:
    """They are asked in the order of the flow, so a job that moves on meanwhile is still counted."""
    return [await js.consumer_info(subjects.WORK_STREAM, stage.name) for stage in STAGES]


def depths_of(consumers: Sequence[ConsumerInfo]) -> dict[str, int]:
    """By stage, the messages waiting or in progress.

    Consumers are asked, since a broker that was killed may keep acknowledged messages in the stream.
    """
    return {found.name: (found.num_pending or 0) + (found.num_ack_pending or 0) for found in consumers}


def stage_depths(settings: Settings) -> dict[str, int]:
    """For callers with no event loop. Raises `FondlyError` if the bus doesn't answer."""

    async def ask() -> dict[str, int]:
        async with visit(settings) as client:
            return depths_of(await read_consumers(client.jetstream()))

    return asyncio.run(ask())
