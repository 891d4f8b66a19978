"""What the selection service does between events. It is safe on any number of replicas."""

import time

from fondly.catalogue import days, ledger, outbox
from fondly.diary import places
from fondly.diary.settling import settle, settle_all
from fondly.edits.deleting import empty_trash
from fondly.people import naming
from fondly.people.reembedding import embed_portraits_again
from fondly.ratings.fitting import refit
from fondly.wiring import Ports

DAYS_A_TICK = 20
CLEANING_SECONDS = 3600.0
RENAMING_SECONDS = 300.0  # between passes over the whole library while an import keeps bringing names


class Upkeep:
    def __init__(self, ports: Ports) -> None:
        self._ports = ports
        self._rename_at = 0.0
        self._portraits_checked = False
        self._clean_at = time.monotonic() + 60  # a short import has better things to do

    def tick(self) -> None:
        catalogue, settings = self._ports.catalogue, self._ports.settings
        if not self._portraits_checked:
            embed_portraits_again(self._ports)
            self._portraits_checked = True
        with catalogue.read() as db:
            rename = naming.is_stale(db) and (ledger.is_empty(db) or time.monotonic() >= self._rename_at)
            ready = days.ready(db, settings.settle_seconds, DAYS_A_TICK)
        if rename:
            naming.name_everything(catalogue, settings)
            self._rename_at = time.monotonic() + RENAMING_SECONDS
        for day in ready:
            settle(catalogue, day)
        if 0 < len(ready) < DAYS_A_TICK:
            places.refresh_usual(catalogue)
        if time.monotonic() >= self._clean_at:
            self._clean_at = time.monotonic() + CLEANING_SECONDS
            self.clean()

    def finish(self, most_days: int | None = None) -> None:
        """Brings names and picks up to date now, for a command that is about to return."""
        with self._ports.catalogue.read() as db:
            rename = naming.is_stale(db)
        if rename:
            naming.name_everything(self._ports.catalogue, self._ports.settings)
        settle_all(self._ports.catalogue, most_days)

    def clean(self) -> None:
        catalogue, store = self._ports.catalogue, self._ports.store
        empty_trash(catalogue, store)
        refit(catalogue)
        scratch = {key.split("/")[1] for key in store.list("work/")}
        with catalogue.write() as db:
            outbox.prune(db)
            for item in scratch:
                if not ledger.owes(db, item):
                    store.delete(f"work/{item}/")
