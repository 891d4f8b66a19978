"""How much work is on the bus."""

import asyncio

from nats.js import JetStreamContext

from fondly.bus import subjects
from fondly.bus.connection import visit
from fondly.flow import STAGES
from fondly.settings import Settings


async def read_depths(js: JetStreamContext) -> dict[str, int]:
    """By stage, the messages waiting or in progress, all at one instant."""
    info = await js.stream_info(subjects.WORK_STREAM, subjects_filter=subjects.WORK_PREFIX + ">")
    held = info.state.subjects or {}
    return {
        stage.name: sum(held.get(subjects.subject_of(kind), 0) for kind in stage.takes) for stage in STAGES
    }


def stage_depths(settings: Settings) -> dict[str, int]:
    """For callers with no event loop. Raises `FondlyError` if the bus doesn't answer."""

    async def ask() -> dict[str, int]:
        async with visit(settings) as client:
            return await read_depths(client.jetstream())

    return asyncio.run(ask())
