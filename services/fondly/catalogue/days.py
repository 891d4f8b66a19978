"""Which days have picks that are out of date."""

import time
from collections.abc import Iterable
from datetime import date

import sqlalchemy as sa

from fondly.catalogue.computed import days
from fondly.catalogue.owed import ledger


def touch(db: sa.Connection, changed: Iterable[date]) -> None:
    now = time.time()
    for day in set(changed):
        again = days.update().where(days.c.day == day).values(changed_at=now, changes=days.c.changes + 1)
        if not db.execute(again).rowcount:
            db.execute(days.insert().values(day=day, changed_at=now))


def touch_all(db: sa.Connection) -> None:
    db.execute(days.update().values(changed_at=time.time(), changes=days.c.changes + 1))


def ready(db: sa.Connection, quiet_seconds: float, limit: int | None = None) -> list[date]:
    """The changed days with nothing pending that have been quiet for long enough, newest first."""
    quiet = days.c.changed_at <= time.time() - quiet_seconds
    pending = sa.exists().where(ledger.c.day == days.c.day)
    return list(
        db.scalars(sa.select(days.c.day).where(quiet, ~pending).order_by(days.c.day.desc()).limit(limit))
    )
