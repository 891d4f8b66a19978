"""Telling a message that a service holds from one that only the broker believes in.

A broker that was killed may go on waiting for the acknowledgement of a message that it has deleted. That stage
would never look empty, so work lost on its lane would not be found. The broker doesn't show heartbeats, so
services announce them here too.
"""

from contextlib import suppress

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.js.api import ConsumerInfo

from fondly.bus.subjects import CLAIM_PREFIX

SPARE_SECONDS = 5.0  # beyond twice the time after which a dead service's message is delivered again


async def announce_claim(client: Client, stage: str, seconds: float = 0.0) -> None:
    """A message is in hand, or has been put off for `seconds`."""
    await client.publish(CLAIM_PREFIX + stage, str(seconds).encode())


class Claims:
    """Time is counted in looks at the broker, so that an outage is not taken for silence."""

    def __init__(self, ack_seconds: float, look_seconds: float) -> None:
        self._patience, self._look_seconds = 2 * ack_seconds + SPARE_SECONDS, look_seconds
        self._deliveries: dict[str, int] = {}
        self._seconds_left: dict[str, float] = {}

    async def hear(self, claim: Msg) -> None:
        with suppress(ValueError):
            self._extend(claim.subject.removeprefix(CLAIM_PREFIX), float(claim.data))

    def is_stuck(self, consumer: ConsumerInfo) -> bool:
        """Whether it has long had a message out that nobody claims, and that an idle service isn't given."""
        stage, deliveries = consumer.name, consumer.delivered.consumer_seq if consumer.delivered else 0
        if not consumer.num_ack_pending or self._deliveries.get(stage) != deliveries:
            self._deliveries[stage] = deliveries
            self._extend(stage, 0)
        elif consumer.num_waiting:
            self._seconds_left[stage] -= self._look_seconds
        return self._seconds_left[stage] < 0

    def _extend(self, stage: str, seconds: float) -> None:
        self._seconds_left[stage] = max(self._seconds_left.get(stage, 0), self._patience + seconds)
