"""Lists of items, newest first, a page at a time."""

from typing import NamedTuple

import sqlalchemy as sa

from fondly.catalogue.columns import Row
from fondly.catalogue.computed import items

PAGE = 120


class Listing(NamedTuple):
    rows: list[Row]
    next: str | None  # pass it as `after` for the rest


def newest(
    db: sa.Connection, *where: sa.ColumnElement[bool], after: str | None, limit: int = PAGE
) -> Listing:
    """The caller brings the visibility rule. The day leads the order, so that its index does the sorting."""
    order = (items.c.day, items.c.taken, items.c.id)
    found = sa.select(items).where(*where).order_by(*(column.desc() for column in order))
    if after and (last := db.execute(sa.select(*order).where(items.c.id == after)).first()):
        found = found.where(items.c.day <= last.day, sa.tuple_(*order) < tuple(last))
    rows = list(db.execute(found.limit(limit + 1)))
    return Listing(rows[:limit], rows[limit - 1].id if len(rows) > limit else None)
