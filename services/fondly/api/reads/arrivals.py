"""How far the files of an upload have come."""

import datetime
from typing import Literal

import sqlalchemy as sa
from pydantic import BaseModel

from fondly.catalogue.columns import Row
from fondly.catalogue.computed import items, locations
from fondly.catalogue.visibility import Audience, visible


class Arrival(BaseModel):
    id: str
    name: str
    status: Literal["pending", "done", "duplicate", "skipped", "failed"]
    reason: str | None
    media_id: str | None = None  # once the file is identified, unless it is hidden
    date: datetime.date | None = None


def of_batch(db: sa.Connection, batch: str, audience: Audience) -> list[Arrival]:
    still = items.alias()
    stills_pending = sa.exists().where(still.c.video == items.c.id, still.c.status == "pending")
    analysis = (items.c.status, items.c.day, items.c.reason.label("remark"), stills_pending.label("cutting"))
    found = (
        sa.select(locations, *analysis)
        .select_from(locations)
        .outerjoin(items, (items.c.id == locations.c.item) & visible(audience))
    )
    own = locations.c.owner.is_not_distinct_from(audience.account)
    return [_arrival(row) for row in db.execute(found.where(locations.c.batch == batch, own))]


def _arrival(row: Row) -> Arrival:
    if row.status is None:
        status = "done" if row.outcome == "imported" else row.outcome
        return Arrival(id=row.id, name=row.path, status=status, reason=row.reason)
    status = "pending" if row.cutting else row.status
    if status == "done" and row.outcome == "duplicate":
        status = "duplicate"
    return Arrival(
        id=row.id, name=row.path, status=status, reason=row.remark, media_id=row.item, date=row.day
    )
