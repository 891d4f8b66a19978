"""Joining the files of one shot into a moment, and putting a recording's chapters in order."""

from collections.abc import Sequence
from datetime import timedelta

import sqlalchemy as sa

from fondly.catalogue import items
from fondly.catalogue.columns import Row
from fondly.catalogue.computed import items as table
from fondly.catalogue.computed import locations
from fondly.ingest import redating
from fondly.intake import families
from fondly.metadata.capture import RANK, Capture
from fondly.metadata.stamps import offset_between

EDIT, PLAIN, RAW = 1, 0, -1  # standings: the highest stands for its moment
LONGEST_LIVE_SECONDS = 7  # a Live Photo's clip lasts about 3
SAME_SHOT_SECONDS = 2  # between the RAW and the JPEG of one exposure
LIVE_SLACK_SECONDS = 10  # between a photo's clock and its clip's
MOST_KIN = 200  # keeps the cost flat among thousands of uploads that are all called image.jpg

_KIN = (
    sa.select(table, locations.c.path.label("found_as"))
    .join(locations, locations.c.item == table.c.id)
    .where(locations.c.stem == sa.bindparam("stem"))
    .order_by(
        locations.c.id != sa.bindparam("location"),
        sa.func.abs(locations.c.modified_ns // 10**9 - sa.bindparam("seconds")),
    )
    .limit(MOST_KIN)
)


def standing(path: str, *, is_raw: bool) -> int:
    return RAW if is_raw else EDIT if families.is_edit(path) else PLAIN


def join(db: sa.Connection, item_id: str, location: Row) -> None:
    near = {"stem": location.stem, "location": location.id, "seconds": location.modified_ns // 10**9}
    kin = db.execute(_KIN, near).all()
    item, others = kin[0], [row for row in kin if row.id != item_id]
    companions = [other for other in others if _are_one_shot(item, other)]
    if item.companion_key:
        same_key = sa.select(table).where(table.c.companion_key == item.companion_key, table.c.id != item_id)
        companions += db.execute(same_key.limit(MOST_KIN)).all()
    if companions := [other for other in companions if other.private_to == item.private_to]:
        redating.share_best_date(db, [item, *companions])
        items.join(db, item_id, *(other.id for other in companions))
    if item.kind == "video" and families.chapter(location.path) is not None:
        _order_chapters(db, kin)


def _are_one_shot(a: Row, b: Row) -> bool:
    """Cameras use a name again, so the clocks must agree too, as far as the files have any."""
    if families.shot(a.found_as) != families.shot(b.found_as):
        return False
    if a.companion_key and b.companion_key:
        return bool(a.companion_key == b.companion_key)
    is_live = a.kind != b.kind
    if is_live and (a.duration or b.duration) > LONGEST_LIVE_SECONDS:
        return False
    if not is_live and families.folded(a.found_as) == families.folded(b.found_as):
        return False
    if not (_has_own_clock(a) and _has_own_clock(b)):
        return bool(is_live or a.standing != b.standing)
    if is_live:  # the clip's clock may have been read in another zone
        return offset_between(a.captured, b.captured, LIVE_SLACK_SECONDS) is not None
    return bool(abs((a.captured - b.captured).total_seconds()) <= SAME_SHOT_SECONDS)


def _has_own_clock(item: Row) -> bool:
    return bool(item.captured_has_time) and RANK.get(item.captured_source, 0) <= RANK["name"]


def _order_chapters(db: sa.Connection, kin: Sequence[Row]) -> None:
    """Some GoPros stamp every chapter with the start of the recording."""
    videos = {row.id: row for row in kin if row.kind == "video" and _has_own_clock(row)}
    start = end = None
    for video in sorted(videos.values(), key=lambda row: families.chapter(row.found_as) or 0):
        source, stamp = redating.capture_of(video)
        if start and end and start <= stamp.wall < end:
            stamp = stamp._replace(wall=end)
            redating.set_capture(db, video.id, Capture(source, stamp))
        start, end = start or stamp.wall, stamp.wall + timedelta(seconds=round(video.duration))
