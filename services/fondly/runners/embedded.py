"""Runs every stage on this machine, with no servers."""

import threading
import time
from collections.abc import Callable
from typing import Self

import structlog

from fondly.catalogue import pauses
from fondly.catalogue.ledger import Lane
from fondly.errors import FondlyError, as_fondly_error
from fondly.flow import BY_EVENT
from fondly.runners.backlog import Backlog, Task
from fondly.runners.outcomes import Done, after_setback
from fondly.runners.worker import IDLE_SECONDS, MOST_VIDEOS, VIDEO_NICENESS, Worker
from fondly.selection.dispatcher import Dispatcher
from fondly.selection.upkeep import Upkeep
from fondly.wiring import Ports

TICK_SECONDS = 0.2  # between looks at the catalogue, which other processes may have written to
PATIENCE = 3  # there is no server whose return is worth waiting for

log = structlog.get_logger()


class EmbeddedRunner:
    """A context in which the ledger gets worked off. Leaving it, at any time, loses nothing."""

    def __init__(self, ports: Ports) -> None:
        self.ports = ports
        self.trouble: FondlyError | None = None  # what holds the work up; it is tried again meanwhile
        cores = ports.settings.workers
        videos = min(cores, MOST_VIDEOS)
        self._backlog = Backlog()
        self._stopping, self._hungry = threading.Event(), threading.Event()
        windows: dict[Lane, int] = {"file": 8 * cores, "photo": 8 * cores, "video": videos}
        self._dispatcher = Dispatcher(ports.catalogue, windows, bus_outlives_holder=False)
        self._upkeep = Upkeep(ports)
        kinds = [False] * cores + [True] * videos
        self._workers = {Worker(ports.settings, niceness=VIDEO_NICENESS * slow): slow for slow in kinds}
        self._threads = [
            threading.Thread(target=self._repeat, args=(self._dispatch, self._hungry), daemon=True),
            threading.Thread(target=self._repeat, args=(self._upkeep.tick, self._stopping), daemon=True),
            *(threading.Thread(target=self._work, args=pair, daemon=True) for pair in self._workers.items()),
        ]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._hungry.set()
        self._backlog.close()
        for thread in self._threads:
            while thread.is_alive():
                for worker in self._workers:
                    worker.kill()
                thread.join(TICK_SECONDS)
        self._dispatcher.resign()

    def _dispatch(self) -> None:
        self._hungry.clear()
        with self.ports.catalogue.read() as db:
            self._backlog.pause(pauses.paused(db))
        for event in self._dispatcher.due():
            self._backlog.put(Task(event))

    def _repeat(self, step: Callable[[], None], sooner: threading.Event) -> None:
        while not self._stopping.is_set():
            try:
                step()
                pause = TICK_SECONDS
            except Exception as error:
                pause = 5.0
                if trouble := as_fondly_error(error):
                    self.trouble = trouble
                else:
                    log.exception("upkeep failed")
            sooner.wait(pause)

    def _work(self, worker: Worker, slow: bool) -> None:
        # One worker keeps ingest ahead, or all would turn to it together and queue for the catalogue.
        first = "ingest" if worker is next(iter(self._workers)) else None
        while not self._backlog.closed:
            if task := self._backlog.take(slow=slow, timeout=IDLE_SECONDS, first=first):
                self._run(worker, task)
            else:
                worker.stop()
        worker.stop()

    def _run(self, worker: Worker, task: Task) -> None:
        event, tries = task.event, task.tries + 1
        outcome = worker.run(event)
        if self._backlog.closed:
            return
        if not isinstance(outcome, Done):
            if outcome.kind == "blocked":
                self.trouble = FondlyError(outcome.reason)
            stage = BY_EVENT[type(event)].name
            log.info(
                "setback", media_id=event.job.item, stage=stage, reason=outcome.reason, trace=outcome.trace
            )
            verdict = after_setback(event, outcome, tries, patience=PATIENCE)
            if not isinstance(verdict, Done):
                self._backlog.put(Task(event, tries, time.monotonic() + verdict))
                return
            outcome = verdict
        for follow_up in outcome.events:
            self._backlog.put(Task(follow_up))
        if not outcome.events and len(self._backlog) < self.ports.settings.workers:
            self._hungry.set()
