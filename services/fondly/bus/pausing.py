"""Pauses, carried over the bus to services that never open the catalogue."""

from nats.js import JetStreamContext
from nats.js.errors import NotFoundError

from fondly.bus.subjects import PAUSED_SUBJECT, STATE_STREAM


async def read_paused(js: JetStreamContext) -> frozenset[str]:
    try:
        last = await js.get_last_msg(STATE_STREAM, PAUSED_SUBJECT)
    except NotFoundError:
        return frozenset()
    return frozenset((last.data or b"").decode(errors="replace").split())


async def announce_paused(js: JetStreamContext, stages: frozenset[str]) -> None:
    if stages != await read_paused(js):
        await js.publish(PAUSED_SUBJECT, " ".join(sorted(stages)).encode(), stream=STATE_STREAM)
