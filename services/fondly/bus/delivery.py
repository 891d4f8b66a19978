"""What a service does with one message. It is acknowledged last, once all that follows from it is stored."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress

import structlog
from faststream.nats import NatsBroker
from nats.aio.msg import Msg

from fondly.bus import subjects
from fondly.bus.claims import announce_claim
from fondly.bus.connection import BUS_ERRORS
from fondly.bus.pausing import read_paused
from fondly.bus.pool import WorkerPool
from fondly.bus.sending import send
from fondly.bus.subjects import FIRST_TRY, Retry
from fondly.events.work import Work, WorkFailed
from fondly.monitoring import metrics, readiness
from fondly.runners.outcomes import Done, Setback, after_setback
from fondly.wiring import Ports

PATIENCE = 6  # tries for a plain error, which span a quarter of a minute
MOST_DELIVERIES = 10  # of one message with no answer: more than restarts explain, so it kills its service
PAUSE_POLL_SECONDS = 0.5
KILLS_ITS_SERVICE = Setback("crashed", "The service that reads it kept dying.")
STOPPING = Setback("blocked", "The service is stopping.")

log = structlog.get_logger()


class Deliveries:
    def __init__(self, stage: str, ports: Ports, broker: NatsBroker, pool: WorkerPool, beat: float) -> None:
        self._stage, self._ports, self._broker, self._pool, self._beat = stage, ports, broker, pool, beat
        self._paused = False
        self.stopping = False

    async def handle(self, message: Msg) -> None:
        heartbeat = asyncio.create_task(self._keep_claim(message))
        try:
            await self._handle(message)
        except Exception:
            log.exception("left for redelivery")
        finally:
            heartbeat.cancel()

    async def _handle(self, message: Msg) -> None:
        try:
            event = subjects.BY_SUBJECT[message.subject].model_validate_json(message.data)
            retry = Retry.parse((message.headers or {}).get(subjects.RETRY_HEADER, str(FIRST_TRY)))
        except (KeyError, ValueError):
            await self._discard(message)
            return
        deliveries = message.metadata.num_delivered
        if retry.delay and deliveries == 1:
            await message.nak(delay=retry.delay)
            await announce_claim(self._broker.connection, self._stage, retry.delay)
            return
        with structlog.contextvars.bound_contextvars(media_id=event.job.item, attempt=event.job.attempt):
            was_paused = await self._sit_out_pause()
            if deliveries > MOST_DELIVERIES and not was_paused:
                await self._set_back(event, KILLS_ITS_SERVICE, retry._replace(faults=deliveries))
            elif isinstance(outcome := await self._run(event), Done):
                await self._send_on(outcome.events)
            else:
                await self._set_back(event, outcome, retry)
        await message.ack()

    async def _run(self, event: Work) -> Done | Setback:
        if self.stopping:
            return STOPPING
        with metrics.IN_PROGRESS.labels(self._stage).track_inprogress():
            start = time.monotonic()
            outcome = await self._pool.run(event)
        seconds = time.monotonic() - start
        metrics.STAGE_SECONDS.labels(self._stage).observe(seconds)
        if isinstance(outcome, Done):
            log.info("handled", message=type(event).__name__, seconds=round(seconds, 3))
        elif self.stopping:
            return STOPPING
        elif outcome.kind != "blocked":  # an outage can look like a hang or a bug
            for reason in (await asyncio.to_thread(readiness.faults, self._ports, self._stage)).values():
                return Setback("blocked", reason)
        return outcome

    async def _set_back(self, event: Work, setback: Setback, retry: Retry) -> None:
        log.warning("setback", kind=setback.kind, reason=setback.reason, trace=setback.trace)
        blocked = setback.kind == "blocked"
        faults, waits = retry.faults + (not blocked), retry.waits + blocked
        verdict = after_setback(event, setback, waits if blocked else faults, patience=PATIENCE)
        if isinstance(verdict, Done):
            await self._send_on(verdict.events)
        else:
            await send(self._broker, event, Retry(faults, waits, verdict))
            metrics.MESSAGES.labels(self._stage, "blocked" if blocked else "retried").inc()

    async def _send_on(self, events: Sequence[Work]) -> None:
        for event in events:
            await send(self._broker, event)
        failures = [event for event in events if isinstance(event, WorkFailed)]
        for failure in failures:
            log.warning("failed", media_id=failure.job.item, code=failure.code)
        metrics.MESSAGES.labels(self._stage, "failed" if failures else "done").inc()

    async def _discard(self, message: Msg) -> None:
        """If the message names its job, that job fails where an admin can see it."""
        log.error("unreadable message", subject=message.subject)
        metrics.MESSAGES.labels(self._stage, "discarded").inc()
        with suppress(ValueError):
            reason = "A service couldn't read its message. Check that all services are of one version."
            job = subjects.Envelope.model_validate_json(message.data).job
            await send(self._broker, WorkFailed(job=job, stage=self._stage, code="gave_up", reason=reason))
        await message.ack()

    async def _sit_out_pause(self) -> bool:
        waited = False
        while not self.stopping:
            with suppress(*BUS_ERRORS):
                self._paused = self._stage in await read_paused(self._broker.connection.jetstream())
            if not self._paused:
                break
            waited = True
            await asyncio.sleep(PAUSE_POLL_SECONDS)
        return waited

    async def _keep_claim(self, message: Msg) -> None:
        while True:
            await asyncio.sleep(self._beat)
            with suppress(*BUS_ERRORS):
                await message.in_progress()
                await announce_claim(self._broker.connection, self._stage)
