"""The work owed. A row is closed in the transaction that records its result, so no crash loses work."""

import time
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Literal, NamedTuple

import sqlalchemy as sa

from fondly.catalogue.columns import Row
from fondly.catalogue.computed import items, locations
from fondly.catalogue.database import upsert_all
from fondly.catalogue.owed import ledger
from fondly.events.work import FileFound, Job, PictureReady, VideoReady, Work

Lane = Literal["file", "photo", "video"]
FIRST_EVENTS: dict[Lane, type[FileFound | PictureReady | VideoReady]] = {
    "file": FileFound,
    "photo": PictureReady,
    "video": VideoReady,
}
_SIZE = sa.func.coalesce(
    sa.select(items.c.size).where(items.c.id == ledger.c.item).scalar_subquery(),
    sa.select(locations.c.size).where(locations.c.id == ledger.c.item).scalar_subquery(),
    0,
).label("size")
# Statements that run for every file are built once, here and elsewhere: building one costs more than running it.
_JOB = (ledger.c.item == sa.bindparam("item"), ledger.c.generation == sa.bindparam("generation"))
_OWED, _CLOSE = sa.select(ledger.c.item).where(*_JOB), ledger.delete().where(*_JOB).returning(ledger.c.lane)
_IN_LANE = ledger.c.lane == sa.bindparam("lane")
_IN_FLIGHT = sa.select(sa.func.count()).where(_IN_LANE, ledger.c.sent_at.is_not(None))
_WAITING = sa.select(sa.exists().where(_IN_LANE, ledger.c.sent_at.is_(None)))


class Debt(NamedTuple):
    item: str
    lane: Lane
    ref: str
    recency: float  # the highest is sent first
    day: date | None = None


def owe(db: sa.Connection, *debts: Debt) -> None:
    """Replaces whatever was owed for each item, with a new generation."""
    generation = time.time_ns() // 1000  # the clock, because a counter would go when the row is closed
    fresh = {"generation": generation, "attempt": 0, "sent_at": None}
    upsert_all(db, ledger, [debt._asdict() | fresh for debt in debts])


def close(db: sa.Connection, job: Job) -> Lane | None:
    """None if the job is no longer owed: it was recorded already, reprocessed or deleted. Drop its result."""
    lane: Lane | None = db.scalar(_CLOSE, {"item": job.item, "generation": job.generation})
    return lane


def is_owed(db: sa.Connection, job: Job) -> bool:
    return db.scalar(_OWED, {"item": job.item, "generation": job.generation}) is not None


def owes(db: sa.Connection, item: str) -> bool:
    """Whether work of any generation is owed for the item."""
    return db.scalar(sa.select(ledger.c.item).where(ledger.c.item == item)) is not None


def forgive(db: sa.Connection, gone: Iterable[str]) -> None:
    db.execute(ledger.delete().where(ledger.c.item.in_(gone)))


def in_flight(db: sa.Connection, lane: Lane) -> int:
    return db.scalar(_IN_FLIGHT, {"lane": lane}) or 0


def has_waiting(db: sa.Connection, lane: Lane) -> bool:
    return bool(db.scalar(_WAITING, {"lane": lane}))


def take(db: sa.Connection, lane: Lane, count: int) -> list[Work]:
    """Marks the newest waiting jobs as sent, and returns the events that start them."""
    waiting = sa.select(ledger, _SIZE).where(ledger.c.lane == lane, ledger.c.sent_at.is_(None))
    rows = db.execute(waiting.order_by(ledger.c.recency.desc()).limit(count)).all()
    taken = ledger.update().where(ledger.c.item.in_([row.item for row in rows]))
    db.execute(taken.values(sent_at=time.time(), attempt=ledger.c.attempt + 1))
    jobs = [
        Job(item=row.item, generation=row.generation, attempt=row.attempt + 1, size=row.size) for row in rows
    ]
    return [FIRST_EVENTS[lane](job=job, ref=row.ref) for job, row in zip(jobs, rows, strict=True)]


def sent(db: sa.Connection) -> Sequence[Row]:
    """The jobs that are out, with their `size`."""
    out = sa.select(ledger, _SIZE).where(ledger.c.lane.in_(FIRST_EVENTS), ledger.c.sent_at.is_not(None))
    return db.execute(out).all()


def recall(db: sa.Connection, overdue: Iterable[str]) -> None:
    """Makes jobs that were sent wait again."""
    db.execute(ledger.update().where(ledger.c.item.in_(overdue)).values(sent_at=None))


def is_empty(db: sa.Connection) -> bool:
    return db.scalar(sa.select(ledger.c.item).limit(1)) is None


def depth(db: sa.Connection) -> dict[Lane, int]:
    counts = db.execute(sa.select(ledger.c.lane, sa.func.count()).group_by(ledger.c.lane))
    return dict.fromkeys(FIRST_EVENTS, 0) | dict(counts.all())
