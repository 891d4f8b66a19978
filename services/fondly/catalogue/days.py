"""Which days have picks that are out of date."""

import time
from collections.abc import Iterable
from datetime import date

import sqlalchemy as sa

from fondly.catalogue.computed import days
from fondly.catalogue.owed import ledger

DAYS_A_STATEMENT = 1000
_TOUCH = (
    days.update()
    .where(days.c.day.in_(sa.bindparam("some", expanding=True)))
    .values(changes=days.c.changes + 1)
    .returning(days.c.day)
)


def touch(db: sa.Connection, changed: Iterable[date]) -> None:
    now, wanted = time.time(), sorted(set(changed))
    for start in range(0, len(wanted), DAYS_A_STATEMENT):
        some = wanted[start : start + DAYS_A_STATEMENT]
        if new := set(some) - set(db.scalars(_TOUCH, {"some": some, "changed_at": now})):
            db.execute(days.insert(), [{"day": day, "changed_at": now} for day in new])


def touch_all(db: sa.Connection) -> None:
    db.execute(days.update().values(changed_at=time.time(), changes=days.c.changes + 1))


def ready(db: sa.Connection, quiet_seconds: float, limit: int | None = None) -> list[date]:
    """The changed days with nothing pending that have been quiet for long enough, newest first."""
    quiet = days.c.changed_at <= time.time() - quiet_seconds
    pending = sa.exists().where(ledger.c.day == days.c.day)
    return list(
        db.scalars(sa.select(days.c.day).where(quiet, ~pending).order_by(days.c.day.desc()).limit(limit))
    )
