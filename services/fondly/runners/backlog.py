"""The in-process bus: events that wait for a worker."""

import threading
import time
from typing import NamedTuple

from fondly.events.work import Work
from fondly.flow import BY_EVENT, STAGES


class Task(NamedTuple):
    event: Work
    tries: int = 0
    not_before: float = 0.0


class Backlog:
    """Serves later stages first, so that each file is finished before more are begun."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._tasks: list[Task] = []
        self._paused: frozenset[str] = frozenset()
        self.closed = False

    def __len__(self) -> int:
        return len(self._tasks)

    def put(self, task: Task) -> None:
        with self._changed:
            self._tasks.append(task)
            self._changed.notify_all()

    def pause(self, stages: frozenset[str]) -> None:
        with self._changed:
            if stages != self._paused:
                self._paused = stages
                self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self._changed.notify_all()

    def take(self, *, slow: bool, timeout: float, first: str | None = None) -> Task | None:
        """None after the timeout, or once closed. The stage named `first` comes before all others."""

        def urgency(task: Task) -> tuple[bool, int]:
            stage = BY_EVENT[type(task.event)]
            return stage.name == first, STAGES.index(stage)

        give_up = time.monotonic() + timeout
        with self._changed:
            while not self.closed and (now := time.monotonic()) < give_up:
                mine = [task for task in self._tasks if self._serves(task, slow)]
                if due := [task for task in mine if task.not_before <= now]:
                    task = max(due, key=urgency)
                    self._tasks.remove(task)
                    return task
                self._changed.wait(min([give_up, *(task.not_before for task in mine)]) - now)
        return None

    def _serves(self, task: Task, slow: bool) -> bool:
        stage = BY_EVENT[type(task.event)]
        return stage.slow == slow and stage.name not in self._paused
