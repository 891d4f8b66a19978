"""Feeds a bounded window of work from the ledger, newest first."""

import time
import uuid
from collections.abc import Mapping
from contextlib import suppress

import sqlalchemy as sa

from fondly.catalogue import leases, ledger, pauses
from fondly.catalogue.database import Catalogue
from fondly.catalogue.ledger import Lane
from fondly.events.work import Work
from fondly.flow import STAGES

LEASE = "dispatcher"
LEASE_SECONDS = 4.0  # the longest that work waits after its dispatcher is killed


class Dispatcher:
    """Any number may run; the one with the lease sends. With nothing owed it writes nothing."""

    def __init__(
        self, catalogue: Catalogue, windows: Mapping[Lane, int], *, bus_outlives_holder: bool
    ) -> None:
        self._catalogue, self._windows, self._bus_outlives_holder = catalogue, windows, bus_outlives_holder
        self._name = uuid.uuid4().hex
        self._renew_at = 0.0

    def due(self) -> list[Work]:
        """The events to send now, already marked as sent."""
        renew = time.monotonic() >= self._renew_at
        with self._catalogue.read() as db:
            if ledger.is_empty(db) or not (renew or self._room(db)):
                return []
            if leases.rival(db, LEASE, self._name):
                return []
        with self._catalogue.write() as db:
            taking_over = leases.holder(db, LEASE) != self._name
            if not leases.hold(db, LEASE, self._name, LEASE_SECONDS):
                return []
            if taking_over and not self._bus_outlives_holder:
                ledger.recall(db, [job.item for job in ledger.sent(db)])
            elif renew and self._bus_outlives_holder:
                ledger.recall(db, _overdue(db))
            self._renew_at = time.monotonic() + LEASE_SECONDS / 4
            return [event for lane, room in self._room(db).items() for event in ledger.take(db, lane, room)]

    def resign(self) -> None:
        if self._renew_at:
            with suppress(sa.exc.DBAPIError), self._catalogue.write() as db:  # the lease runs out anyway
                leases.release(db, LEASE, self._name)

    def _room(self, db: sa.Connection) -> dict[Lane, int]:
        free = {lane: window - ledger.in_flight(db, lane) for lane, window in self._windows.items()}
        return {lane: room for lane, room in free.items() if room > 0 and ledger.has_waiting(db, lane)}


def _overdue(db: sa.Connection) -> list[str]:
    """Jobs out for longer than their stages' deadlines. The wait doubles, so a backlog is not sent twice."""
    if pauses.paused(db):
        return []

    def allowed(lane: Lane, size: int) -> float:
        return sum(stage.deadline(size) for stage in STAGES if stage.slow == (lane == "video"))

    return [
        job.item
        for job in ledger.sent(db)
        if time.time() - job.sent_at > allowed(job.lane, job.size) * 2 ** min(job.attempt - 1, 8)
    ]
