"""What the api service does between requests. It is safe on any number of replicas."""

import sys
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import structlog

from fondly.accounts import credentials, roster
from fondly.api.delivery import Courier
from fondly.api.routes.export import remove_abandoned
from fondly.api.settings import WebSettings
from fondly.catalogue import leases
from fondly.errors import as_fondly_error
from fondly.intake import watching
from fondly.wiring import Ports

TICK_SECONDS, AFTER_FAULT_SECONDS = 1.0, 15.0
REST_FOR_A_SCAN = 10  # times as long as it took, so that a large share isn't read without pause

log = structlog.get_logger()


class Welcome:
    """Prints a set-up link if there is no admin. It waits for a catalogue that isn't up yet."""

    def __init__(self, ports: Ports, web: WebSettings, address: str) -> None:
        self._ports, self._web, self._address, self._done = ports, web, address, False

    def tick(self) -> None:
        if self._done:
            return
        with self._ports.catalogue.write() as db:
            secret = None if roster.admins(db) else credentials.issue(db, "setup", "admin")
        self._done = True
        if secret:
            link = self._web.link(f"/join/{secret}", self._address)
            print(
                f"To make the first account, open this one-time link:\n\n  {link}\n",
                file=sys.stderr,
                flush=True,
            )


class Watcher:
    """Polls the watched folders, and at once when the list of them changes."""

    def __init__(self, ports: Ports, seconds: float) -> None:
        self._ports, self._seconds, self._name = ports, seconds, uuid.uuid4().hex
        self._known: object = None
        self._due_at = 0.0

    def tick(self) -> None:
        catalogue, began = self._ports.catalogue, time.monotonic()
        with catalogue.read() as db:
            folders = watching.watched(db)
        if not folders or (folders == self._known and began < self._due_at):
            return
        self._known, self._due_at = folders, began + self._seconds
        with catalogue.write() as db:
            if not leases.hold(db, "watching", self._name, self._seconds):
                return
        watching.poll(catalogue, self._ports.store, self._ports.settings)
        self._due_at = max(self._due_at, began + REST_FOR_A_SCAN * (time.monotonic() - began))


@contextmanager
def chores(ports: Ports, web: WebSettings, address: str) -> Iterator[None]:
    """Stopping doesn't wait for them: each can be cut off at any point and lose nothing."""
    stopping = threading.Event()
    keepers = (Welcome(ports, web, address), Courier(ports.catalogue), Watcher(ports, web.watch_seconds))
    for tick in (*(keeper.tick for keeper in keepers), lambda: remove_abandoned(ports.settings.library)):
        threading.Thread(target=_repeat, args=(tick, stopping), daemon=True).start()
    try:
        yield
    finally:
        stopping.set()


def _repeat(tick: Callable[[], None], stopping: threading.Event) -> None:
    pause = 0.0
    while not stopping.wait(pause):
        try:
            tick()
            pause = TICK_SECONDS
        except Exception as error:
            known = as_fondly_error(error)
            log.error(
                "chore failed", chore=tick.__qualname__, reason=known and str(known), exc_info=not known
            )
            pause = AFTER_FAULT_SECONDS
