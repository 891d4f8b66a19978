"""A path that now holds other bytes: retagged, turned, copied to its end, or another picture altogether."""

from datetime import datetime
from typing import BinaryIO

import sqlalchemy as sa

from fondly import keys
from fondly.catalogue import items, traces
from fondly.catalogue.columns import Row
from fondly.catalogue.computed import items as table
from fondly.catalogue.computed import locations
from fondly.ingest import redating
from fondly.ingest.reading import Reading
from fondly.intake import presence
from fondly.metadata.capture import RANK, by_camera
from fondly.vision import likeness

SAME_LENGTH_SECONDS = 0.01  # retagging a video leaves its length alone
COMPARED_PIXELS = 640  # on the long side


def is_same_picture(earlier: Row, reading: Reading, file: BinaryIO) -> bool:
    if earlier.id == reading.id or earlier.kind != reading.kind:
        return False
    if earlier.captured == _camera_clock(reading):
        return True
    if reading.duration is not None:
        return bool(abs(earlier.duration - reading.duration) < SAME_LENGTH_SECONDS)
    return earlier.fingerprint is not None and likeness.is_copy(earlier.fingerprint, _fingerprint(file))


def traces_of(location: str, reading: Reading, file: BinaryIO) -> list[str]:
    alike = likeness.copy_keys(_fingerprint(file)) if reading.kind == "photo" else []
    return traces.of_file(location, reading.kind, _camera_clock(reading), alike)


def supersede(db: sa.Connection, earlier_id: str, later_id: str, *, same_picture: bool) -> list[str]:
    """Returns the items that were removed, whose objects are the caller's to delete."""
    earlier, later = items.find(db, earlier_id), items.find(db, later_id)
    if earlier is None or later is None:
        return []
    if db.scalar(sa.select(sa.exists().where(locations.c.item == earlier_id))):
        presence.repoint(db, earlier)
    elif earlier.models is None:
        items.remove(db, [earlier_id])  # never analysed: a part of a file, or bytes that nobody saw
        return [earlier_id]
    elif not same_picture:  # it stays in the diary, with all that is left of it
        db.execute(table.update().filter_by(id=earlier_id).values(ref=keys.preview(earlier_id)))
    if same_picture:
        standing = max(earlier.standing + 1, later.standing)
        db.execute(table.update().filter_by(id=later_id).values(standing=standing))
        if RANK[later.captured_source] > RANK["container"]:
            redating.share_best_date(db, [earlier, later])
        else:  # the new tags may correct the date
            redating.set_capture(db, earlier_id, redating.capture_of(later))
        items.join(db, earlier_id, later_id)
    return []


def _camera_clock(reading: Reading) -> datetime | None:
    source, stamp = reading.capture
    return stamp.wall if by_camera(source, stamp.has_time) else None


def _fingerprint(file: BinaryIO) -> str:
    from fondly.media.photo import open_photo

    return likeness.fingerprint(open_photo(file, COMPARED_PIXELS).pixels)
