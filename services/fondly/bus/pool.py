"""Worker processes for an event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from fondly.events.work import Work
from fondly.runners.outcomes import Done, Setback
from fondly.runners.worker import IDLE_SECONDS, Worker
from fondly.settings import Settings


class WorkerPool:
    """Takes the worker that was used last, so that a trickle of work keeps only one alive."""

    def __init__(self, settings: Settings, size: int, *, niceness: int) -> None:
        self._free = [Worker(settings, niceness=niceness) for _ in range(size)]
        self._threads = {worker: ThreadPoolExecutor(1) for worker in self._free}
        self._timers: dict[Worker, asyncio.TimerHandle] = {}

    async def run(self, event: Work) -> Done | Setback:
        """At most `size` calls at once."""
        loop, worker = asyncio.get_running_loop(), self._free.pop()
        thread = self._threads[worker]
        if worker in self._timers:
            self._timers[worker].cancel()
        try:
            return await loop.run_in_executor(thread, worker.run, event)
        finally:
            self._timers[worker] = loop.call_later(IDLE_SECONDS, thread.submit, worker.stop)
            self._free.append(worker)

    def kill(self) -> None:
        """Each `run` in progress returns a setback."""
        for worker in self._threads:
            worker.kill()
