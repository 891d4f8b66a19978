"""Adding items, owing their analysis, and joining them into moments. All of it needs a write transaction."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from fondly.catalogue import dating, days, ledger, traces
from fondly.catalogue.columns import Row
from fondly.catalogue.computed import items

_ADD, _FIND = items.insert().returning(items), sa.select(items).where(items.c.id == sa.bindparam("item"))


def add(db: sa.Connection, item: str, **columns: Any) -> Row:
    """Adds an item as a moment of its own, dated with people's corrections, and owes its analysis.

    Needs `kind`, `path`, `ref`, `captured`, `captured_has_time` and `captured_source`.
    """
    when = dating.effective(db, {"id": item, "moment": item, "camera": None, "video": None} | columns)
    row = db.execute(_ADD, {"id": item, "moment": item, "status": "pending"} | columns | when).one()
    ledger.owe(db, _debt(row))
    return row


def reprocess(db: sa.Connection, which: sa.ColumnElement[bool]) -> int:
    """Owes the analysis of these items again. Their results stay on show until the new ones are in."""
    restarting = items.update().where(which).values(status="pending", code=None, reason=None)
    rows = db.execute(
        restarting.returning(items.c.id, items.c.kind, items.c.ref, items.c.taken, items.c.day)
    ).all()
    ledger.owe(db, *map(_debt, rows))
    return len(rows)


def remove(db: sa.Connection, gone: Collection[str]) -> None:
    """Removes the rows computed for these items. Their objects are the caller's to delete."""
    ledger.forgive(db, gone)
    days.touch(db, db.scalars(items.delete().where(items.c.id.in_(gone)).returning(items.c.day)).all())


def find(db: sa.Connection, item: str) -> Row | None:
    return db.execute(_FIND, {"item": item}).first()


def was_deleted(db: sa.Connection, item: str) -> bool:
    """Whether someone deleted this content, so that no scan may bring it back."""
    return traces.any_left(db, [item])


def join(db: sa.Connection, *companions: str) -> None:
    """Makes one moment of these items and of all that they are joined to already."""
    moments = set(db.scalars(sa.select(items.c.moment).where(items.c.id.in_(companions))))
    if db.scalar(sa.select(sa.exists().where(items.c.moment.in_(moments), items.c.kind == "photo"))):
        # The stills of a Live Photo's video are that photo's moment too.
        videos = sa.select(items.c.id).where(items.c.moment.in_(moments))
        moments.update(db.scalars(sa.select(items.c.moment).where(items.c.video.in_(videos))))
    if len(moments) > 1:
        joining = items.update().where(items.c.moment.in_(moments)).values(moment=min(moments))
        days.touch(db, db.scalars(joining.returning(items.c.day)).all())
        dating.refresh(db, items.c.moment == min(moments))


def _debt(row: Row) -> ledger.Debt:
    recency = (row.taken - datetime.min).total_seconds()
    return ledger.Debt(row.id, "video" if row.kind == "video" else "photo", row.ref, recency, row.day)
