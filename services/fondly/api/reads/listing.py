"""Lists of items, a page at a time."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from fondly.catalogue.columns import Row
from fondly.catalogue.computed import items
from fondly.catalogue.visibility import Audience, visible

PAGE = 120


class Listing(NamedTuple):
    rows: list[Row]
    next: str | None  # pass it as `after` for the rest


def page_of(
    db: sa.Connection,
    *where: sa.ColumnElement[bool],
    after: str | None,
    limit: int = PAGE,
    oldest_first: bool = False,
) -> Listing:
    """The caller brings the visibility rule. The day leads the order, so that its index does the sorting."""
    order = (items.c.day, items.c.taken, items.c.id)
    found = sa.select(items).where(*where).order_by(*(order if oldest_first else map(sa.desc, order)))
    if after and (last := db.execute(sa.select(*order).where(items.c.id == after)).first()):
        key, mark = sa.tuple_(*order), tuple(last)
        found = found.where(key > mark if oldest_first else (items.c.day <= last.day) & (key < mark))
    rows = list(db.execute(found.limit(limit + 1)))
    return Listing(rows[:limit], rows[limit - 1].id if len(rows) > limit else None)


def posters(db: sa.Connection, rows: Sequence[Row], audience: Audience) -> dict[str, str]:
    """For each video among these, its first still."""
    videos = [row.id for row in rows if row.kind == "video"]
    stills = sa.select(items.c.video, items.c.id).where(
        items.c.video.in_(videos), items.c.quality.is_not(None)
    )
    return dict(db.execute(stills.where(visible(audience)).order_by(items.c.seconds.desc())).all())
