"""Marks, ratings and dates, each of which holds for a whole moment. They need a write transaction."""

import time
from datetime import date, datetime
from typing import Literal

import sqlalchemy as sa

from fondly.catalogue import dating, days
from fondly.catalogue.computed import days as days_table
from fondly.catalogue.computed import items
from fondly.catalogue.database import upsert
from fondly.catalogue.entered import date_corrections, hidden_periods, marks, ratings
from fondly.diary.span import Span
from fondly.errors import FondlyError

Mark = Literal["hidden", "pinned", "saved", "trashed"]


def moment_of(item: str) -> sa.Select[str]:
    """The ids of all the items in this item's moment."""
    own, twin = items.alias(), items.alias()
    return sa.select(twin.c.id).where(own.c.id == item, twin.c.moment == own.c.moment)


def set_mark(db: sa.Connection, item: str, mark: Mark, on: bool) -> None:
    db.execute(marks.delete().where(marks.c.mark == mark, marks.c.item.in_(moment_of(item))))
    if on:  # on each, so that the mark outlives any one of them
        for member in db.scalars(moment_of(item)).all():
            db.execute(marks.insert().values(mark=mark, item=member, at=time.time()))
    affected = items.c.id.in_(moment_of(item)) | items.c.video.in_(moment_of(item))
    days.touch(db, db.scalars(sa.select(items.c.day).where(affected)).all())


def set_period_hidden(db: sa.Connection, span: Span, hidden: bool) -> None:
    db.execute(hidden_periods.delete().filter_by(**span._asdict()))
    if hidden:
        db.execute(hidden_periods.insert().values(span._asdict()))
    days.touch(db, db.scalars(sa.select(days_table.c.day).where(days_table.c.day.between(*span))).all())


def rate(db: sa.Connection, item: str, rater: str, stars: int) -> None:
    if not 1 <= stars <= 5:
        raise FondlyError("A rating is from 1 to 5.")
    db.execute(ratings.delete().where(ratings.c.rater == rater, ratings.c.item.in_(moment_of(item))))
    upsert(db, ratings, {"item": item, "rater": rater, "stars": stars})


def correct_date(db: sa.Connection, item: str, taken: date | datetime | None) -> None:
    """A date alone says that the time is unknown. None goes back to what the file says."""
    db.execute(date_corrections.delete().where(date_corrections.c.item.in_(moment_of(item))))
    if taken is not None:
        has_time = isinstance(taken, datetime)
        clock = taken.time() if isinstance(taken, datetime) else dating.UNKNOWN_TIME
        db.execute(
            date_corrections.insert().values(
                item=item, taken=datetime.combine(taken, clock), has_time=has_time
            )
        )
    dating.refresh(db, items.c.id.in_(moment_of(item)))
