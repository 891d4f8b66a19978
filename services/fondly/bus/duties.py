"""What the selection service does beside its stage. All of it is safe on any number of replicas."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime

import structlog
from faststream.nats import NatsBroker

from fondly.bus import lost_work
from fondly.bus.claims import Claims
from fondly.bus.connection import BUS_ERRORS, explain
from fondly.bus.depth import depths_of, read_consumers
from fondly.bus.pausing import announce_paused
from fondly.bus.provisioning import is_provisioned, provision
from fondly.bus.relay import Relay
from fondly.bus.sending import send
from fondly.bus.settings import BusSettings
from fondly.bus.subjects import CLAIM_PREFIX, WORK_STREAM
from fondly.catalogue import ledger, pauses
from fondly.catalogue.columns import Row
from fondly.errors import as_fondly_error
from fondly.monitoring import metrics
from fondly.runners.worker import IDLE_SECONDS
from fondly.selection.dispatcher import Dispatcher
from fondly.selection.upkeep import Upkeep
from fondly.settings import load
from fondly.wiring import Ports

DISPATCH_SECONDS = 0.1  # a file waits for this twice; the stages themselves wait for nothing
UPKEEP_SECONDS = 0.25
WATCH_SECONDS = 1.0
COUNT_SECONDS = 15.0  # counting a long ledger is not free
TROUBLE_SECONDS = 1.0
UNHURRIED_PACE = 4  # times slower
LONG_QUEUE = 16  # pictures, which take a worker over a second

log = structlog.get_logger()


class Duties:
    def __init__(self, ports: Ports, broker: NatsBroker) -> None:
        self._catalogue, self._broker, self._tuning = ports.catalogue, broker, load(BusSettings)
        self._js = broker.connection.jetstream()
        window, videos = self._tuning.window, self._tuning.video_window
        windows: dict[ledger.Lane, int] = {"file": window, "photo": window, "video": videos}
        self._dispatcher = Dispatcher(ports.catalogue, windows, bus_outlives_holder=True)
        self._upkeep = Upkeep(ports)
        self._claims = Claims(self._tuning.ack_seconds, WATCH_SECONDS)
        self._stream_made: datetime | None = None
        self._busy_at, self._pictures_queued = time.monotonic(), 0

    async def run(self) -> None:
        await self._broker.connection.subscribe(CLAIM_PREFIX + "*", cb=self._claims.hear)
        try:
            await asyncio.gather(
                _repeat(self._watch, lambda: WATCH_SECONDS),
                _repeat(self._dispatch, lambda: DISPATCH_SECONDS * self._pace()),
                _repeat(Relay(self._catalogue, self._js).catch_up, lambda: UPKEEP_SECONDS * self._pace()),
                _repeat(lambda: asyncio.to_thread(self._upkeep.tick), lambda: UPKEEP_SECONDS * self._pace()),
                _repeat(lambda: asyncio.to_thread(self._count_owed), lambda: COUNT_SECONDS),
            )
        finally:
            await asyncio.to_thread(self._dispatcher.resign)

    def _pace(self) -> int:
        """Looking often gains nothing behind a long queue, or when a worker has to start first."""
        resting = time.monotonic() - self._busy_at > IDLE_SECONDS
        return UNHURRIED_PACE if resting or self._pictures_queued >= LONG_QUEUE else 1

    async def _dispatch(self) -> None:
        if self._broker.connection.is_connected and (due := await asyncio.to_thread(self._dispatcher.due)):
            self._busy_at = time.monotonic()
            try:
                await self._carry_pauses()
            finally:
                for event in due:
                    await send(self._broker, event)

    async def _watch(self) -> None:
        """Puts back what the broker has lost: its streams, the pauses, and work."""
        wiped = not await is_provisioned(self._js)
        if wiped or self._stream_made is None:
            await provision(self._js, self._tuning)
        await self._carry_pauses()
        now, sent = time.time(), await asyncio.to_thread(lost_work.sent_jobs, self._catalogue)
        made = (await self._js.stream_info(WORK_STREAM)).created
        consumers = await read_consumers(self._js)
        depths = depths_of(consumers)
        wiped = wiped or self._stream_made not in (None, made)
        await self._recall(sent if wiped else lost_work.lost(sent, depths, now))
        self._stream_made, self._pictures_queued = made, depths["faces"]
        for stage, depth in depths.items():
            metrics.QUEUED.labels(stage).set(depth)
        for consumer in filter(self._claims.is_stuck, consumers):
            await self._renew(consumer.name)

    async def _renew(self, stage: str) -> None:
        """The stream keeps the messages, and the new consumer delivers them all."""
        log.warning("making a stuck consumer again", stage=stage)
        await self._js.delete_consumer(WORK_STREAM, stage)
        await provision(self._js, self._tuning)

    async def _recall(self, jobs: Sequence[Row]) -> None:
        for item in await asyncio.to_thread(lost_work.recall, self._catalogue, jobs):
            log.warning("sending lost work again", media_id=item)
            metrics.RECALLED.inc()

    async def _carry_pauses(self) -> None:
        def paused() -> frozenset[str]:
            with self._catalogue.read() as db:
                return pauses.paused(db)

        await announce_paused(self._js, await asyncio.to_thread(paused))

    def _count_owed(self) -> None:
        with self._catalogue.read() as db:
            for lane, count in ledger.depth(db).items():
                metrics.OWED.labels(lane).set(count)


async def _repeat(step: Callable[[], Awaitable[None]], seconds: Callable[[], float]) -> None:
    while True:
        try:
            await step()
            await asyncio.sleep(seconds())
        except Exception as error:
            if trouble := as_fondly_error(error):
                log.warning("held up", reason=str(trouble))
            elif isinstance(error, BUS_ERRORS):
                log.warning("held up", reason=explain(error))
            else:
                log.exception("upkeep failed")
            await asyncio.sleep(TROUBLE_SECONDS)
