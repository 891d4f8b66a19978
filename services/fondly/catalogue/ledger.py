"""The work owed. A row is closed in the transaction that records its result, so no crash loses work."""

import time
from datetime import date
from typing import Literal

import sqlalchemy as sa

from fondly.catalogue.database import upsert
from fondly.catalogue.owed import ledger
from fondly.events.work import FileFound, Job, PictureReady, VideoReady, Work

Lane = Literal["file", "photo", "video"]
FIRST_EVENTS: dict[Lane, type[FileFound | PictureReady | VideoReady]] = {
    "file": FileFound,
    "photo": PictureReady,
    "video": VideoReady,
}


def owe(
    db: sa.Connection, item: str, lane: Lane, ref: str, *, recency: float, day: date | None = None
) -> None:
    """Replaces whatever was owed for the item, with a new generation."""
    generation = time.time_ns() // 1000  # the clock, because a counter would go when the row is closed
    row = {"item": item, "lane": lane, "ref": ref, "generation": generation, "recency": recency, "day": day}
    upsert(db, ledger, row | {"attempt": 0, "sent_at": None})


def close(db: sa.Connection, job: Job) -> Lane | None:
    """None if the job is no longer owed: it was recorded already, reprocessed or deleted. Drop its result."""
    closing = ledger.delete().where(ledger.c.item == job.item, ledger.c.generation == job.generation)
    return db.scalar(closing.returning(ledger.c.lane))


def is_owed(db: sa.Connection, job: Job) -> bool:
    same = sa.select(ledger.c.item).where(ledger.c.item == job.item, ledger.c.generation == job.generation)
    return db.scalar(same) is not None


def in_flight(db: sa.Connection, lane: Lane) -> int:
    sent = sa.select(sa.func.count()).where(ledger.c.lane == lane, ledger.c.sent_at.is_not(None))
    return db.scalar(sent) or 0


def has_waiting(db: sa.Connection, lane: Lane) -> bool:
    waiting = sa.select(ledger.c.item).where(ledger.c.lane == lane, ledger.c.sent_at.is_(None))
    return db.scalar(waiting.limit(1)) is not None


def take(db: sa.Connection, lane: Lane, count: int) -> list[Work]:
    """Marks the newest waiting jobs as sent, and returns the events that start them."""
    waiting = sa.select(ledger).where(ledger.c.lane == lane, ledger.c.sent_at.is_(None))
    rows = db.execute(waiting.order_by(ledger.c.recency.desc()).limit(count)).all()
    taken = ledger.update().where(ledger.c.item.in_([row.item for row in rows]))
    db.execute(taken.values(sent_at=time.time(), attempt=ledger.c.attempt + 1))
    return [
        FIRST_EVENTS[lane](
            job=Job(item=row.item, generation=row.generation, attempt=row.attempt + 1), ref=row.ref
        )
        for row in rows
    ]


def recall(db: sa.Connection, *, lane: Lane | None = None, sent_before: float | None = None) -> int:
    """Makes jobs that were sent wait again: all of them, or one lane's overdue ones."""
    recalling = ledger.update().where(ledger.c.sent_at < (sent_before or float("inf")))
    if lane is not None:
        recalling = recalling.where(ledger.c.lane == lane)
    return db.execute(recalling.values(sent_at=None)).rowcount


def depth(db: sa.Connection) -> dict[Lane, int]:
    counts = db.execute(sa.select(ledger.c.lane, sa.func.count()).group_by(ledger.c.lane))
    return dict.fromkeys(FIRST_EVENTS, 0) | {lane: count for lane, count in counts}
