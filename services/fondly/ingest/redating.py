"""Dating an item again when a copy, a sidecar or a companion knows better."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from fondly.catalogue import dating, days
from fondly.catalogue.columns import Row
from fondly.catalogue.computed import items
from fondly.ingest.reading import Reading
from fondly.metadata.capture import GUESS, RANK, Capture
from fondly.metadata.stamps import Stamp


def columns(capture: Capture) -> dict[str, Any]:
    source, stamp = capture
    return {
        "captured": stamp.wall,
        "captured_has_time": stamp.has_time,
        "captured_source": source,
        "utc_offset": stamp.offset,
    }


def capture_of(item: Row) -> Capture:
    return Capture(item.captured_source, Stamp(item.captured, item.captured_has_time, item.utc_offset))


def set_capture(db: sa.Connection, item: str, capture: Capture) -> None:
    db.execute(items.update().where(items.c.id == item).values(columns(capture)))
    db.execute(items.update().where(items.c.video == item).values(utc_offset=capture.stamp.offset))
    dating.refresh(db, items.c.id == item)


def learn_from_copy(db: sa.Connection, item: Row, reading: Reading, *, is_own_file: bool) -> None:
    """The same bytes may have come with a sidecar, a telling name or an older file time."""
    corrected_again = is_own_file and reading.capture.source == "sidecar"
    if corrected_again or _doubt(reading.capture) < _doubt(capture_of(item)):
        set_capture(db, item.id, reading.capture)
    if item.latitude is None and reading.facts.place:
        latitude, longitude = reading.facts.place
        with_stills = items.update().where((items.c.id == item.id) | (items.c.video == item.id))
        db.execute(with_stills.values(latitude=latitude, longitude=longitude))
        days.touch(db, [item.day])


def share_best_date(db: sa.Connection, companions: Sequence[Row]) -> None:
    """One moment belongs to one day."""
    best = min(map(capture_of, companions), key=_doubt)
    for item in companions:
        if _doubt(best) < _doubt(capture_of(item)):
            set_capture(db, item.id, best)


def _doubt(capture: Capture) -> tuple[int, datetime]:
    """Copying only ever makes a file's time later, so of two guesses the earlier is the better."""
    return RANK.get(capture.source, 0), capture.stamp.wall if capture.source == GUESS else datetime.min
