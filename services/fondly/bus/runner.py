"""Runs one stage as a FastStream service on its durable pull consumer."""

import asyncio
import math
import signal
from contextlib import suppress
from typing import Any

import structlog
from faststream import AckPolicy
from faststream.message import StreamMessage
from faststream.nats import JStream, NatsBroker, NatsMessage, PullSub

from fondly.bus import subjects
from fondly.bus.connection import BUS_ERRORS, INBOX_PREFIX, explain, lasting_broker
from fondly.bus.delivery import Deliveries
from fondly.bus.pool import WorkerPool
from fondly.bus.sending import CONFIRM_SECONDS
from fondly.bus.settings import BusSettings
from fondly.errors import FondlyError
from fondly.flow import Stage
from fondly.monitoring.server import monitor
from fondly.runners.worker import MOST_VIDEOS, VIDEO_NICENESS
from fondly.settings import load
from fondly.wiring import Ports

BEATS_PER_ACK_WAIT = 4
PULL_SECONDS = 5.0  # a pull is answered as soon as there is work; this is how often an idle one is renewed

log = structlog.get_logger()


def slots(stage: Stage, workers: int) -> int:
    """How many messages a replica works on at once."""
    if stage.name == "selection":
        return 1  # the catalogue's writers take turns anyway
    if stage.name == "ingest":
        return max(workers, 2)  # hashing a long video must not hold up photos
    if stage.name == "emotion":
        return math.ceil(workers / 4)  # it takes a fifteenth of the time that finding the faces takes
    return min(workers, MOST_VIDEOS) if stage.slow else workers


async def run_service(stage: Stage, ports: Ports, host: str, port: int) -> None:
    """Until SIGTERM or Ctrl-C. It waits for servers that are not there yet."""
    tuning, size = load(BusSettings), slots(stage, ports.settings.workers)
    broker = lasting_broker(
        ports.settings, stage.name, graceful_seconds=tuning.stop_seconds + CONFIRM_SECONDS
    )
    pool = WorkerPool(ports.settings, size, niceness=VIDEO_NICENESS * stage.slow)
    deliveries = Deliveries(stage.name, ports, broker, pool, tuning.ack_seconds / BEATS_PER_ACK_WAIT)
    for _ in range(size):
        _subscribe(broker, stage, deliveries)

    loop, serving = asyncio.get_running_loop(), asyncio.create_task(_serve(stage, ports, broker))
    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, serving.cancel)
    with monitor(ports, stage.name, host, port):
        with suppress(asyncio.CancelledError):
            await serving
        log.info("stopping")
        deliveries.stopping = True
        loop.call_later(tuning.stop_seconds, pool.kill)
        await asyncio.gather(
            *(subscriber.stop() for subscriber in broker.subscribers), return_exceptions=True
        )
        pool.kill()
        with suppress(*BUS_ERRORS):
            await asyncio.wait_for(broker.stop(), CONFIRM_SECONDS)


def _subscribe(broker: NatsBroker, stage: Stage, deliveries: Deliveries) -> None:
    """One subscriber for each slot, each pulling one message, so nothing is fetched before its turn."""

    async def undecoded(message: StreamMessage[Any]) -> bytes:
        return b""  # `Deliveries` parses it, and so gets to answer one that is malformed

    @broker.subscriber(
        subjects.stage_subjects(stage.name),
        stream=JStream(subjects.WORK_STREAM, declare=False),
        durable=stage.name,
        pull_sub=PullSub(batch_size=1, timeout=PULL_SECONDS),
        inbox_prefix=f"{INBOX_PREFIX}.".encode(),
        ack_policy=AckPolicy.MANUAL,
        decoder=undecoded,
        no_reply=True,
    )
    async def take(message: NatsMessage) -> None:
        await deliveries.handle(message.raw_message)


async def _serve(stage: Stage, ports: Ports, broker: NatsBroker) -> None:
    try:
        js = (await broker.connect()).jetstream()
    except BUS_ERRORS as error:  # only a refused account ends the waiting
        raise FondlyError(explain(error)) from None
    async with asyncio.TaskGroup() as tasks:
        if stage.name == "selection":
            from fondly.bus.duties import Duties

            tasks.create_task(Duties(ports, broker).run())
        while True:
            try:
                await js.consumer_info(subjects.WORK_STREAM, stage.name)  # or FastStream would make its own
                await broker.start()
                break
            except BUS_ERRORS as error:
                log.warning("waiting for the bus", reason=explain(error))
                await asyncio.sleep(1)
        log.info("serving")
        await asyncio.Future()
