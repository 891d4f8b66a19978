"""When an item counts as taken: what its file says, unless people know better."""

from collections.abc import Mapping
from datetime import time, timedelta
from typing import Any

import sqlalchemy as sa

from fondly.catalogue import days
from fondly.catalogue.computed import items
from fondly.catalogue.entered import clock_shifts, date_corrections
from fondly.catalogue.owed import ledger

CORRECTED = "corrected"
NOT_ITS_CLOCK = ("sidecar", "gps")  # sources that a camera's clock shift leaves alone
UNKNOWN_TIME = time(12)  # where a picture with a date and no time sorts in its day

_MOMENT = sa.select(items.c.id).where(items.c.moment == sa.bindparam("moment"))
_CORRECTION = sa.select(date_corrections).where(
    date_corrections.c.item.in_(_MOMENT.union(sa.select(sa.bindparam("item", type_=items.c.id.type))))
)
_SHIFT = sa.select(clock_shifts.c.seconds).where(clock_shifts.c.camera == sa.bindparam("camera"))


def effective(db: sa.Connection, item: Mapping[Any, Any]) -> dict[str, Any]:
    """The columns `taken`, `has_time`, `day` and `date_source` for a row of `items`."""
    correction = db.execute(_CORRECTION, {"moment": item["moment"], "item": item["id"]}).first()
    if correction:
        taken, has_time, source = correction.taken, correction.has_time, CORRECTED
    elif item["video"]:
        video = db.execute(sa.select(items).where(items.c.id == item["video"])).one()
        taken, has_time, source = video.taken, video.has_time, video.date_source
        if has_time:
            taken += timedelta(seconds=item["seconds"])
    else:
        taken, has_time, source = item["captured"], item["captured_has_time"], item["captured_source"]
        if has_time and item["camera"] and source not in NOT_ITS_CLOCK:
            taken += timedelta(seconds=db.scalar(_SHIFT, {"camera": item["camera"]}) or 0)
    return {"taken": taken, "has_time": has_time, "day": taken.date(), "date_source": source}


def refresh(db: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    """Dates these items and their stills again, after a correction, a clock shift or a better `captured`."""
    for item in db.execute(sa.select(items).where(which)).mappings().all():
        when = effective(db, item)
        if any(item[name] != value for name, value in when.items()):
            db.execute(items.update().where(items.c.id == item["id"]).values(when))
            db.execute(ledger.update().where(ledger.c.item == item["id"]).values(day=when["day"]))
            days.touch(db, [item["day"], when["day"]])
            refresh(db, items.c.video == item["id"])
