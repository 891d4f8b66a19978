"""Choosing when a picture was taken, among all that claims to know."""

from collections.abc import Mapping
from datetime import timedelta, tzinfo
from typing import NamedTuple

from fondly.metadata.stamps import Stamp, offset_between

# The first source that holds a whole date wins, and `date_source` names it.
DATE_SOURCES = {
    "sidecar": "An XMP sidecar's `DateTimeOriginal` or `DateCreated`, where photo managers keep corrections",
    "exif": "EXIF `DateTimeOriginal`, with `OffsetTimeOriginal`",
    "video_tag": "A video's own wall clock: Apple's `creationdate`, a dated tag, AVCHD, Sony's XML, Canon's EXIF",
    "xmp": "XMP `DateTimeOriginal` or `DateCreated` in the file",
    "iptc": "IPTC `DateCreated` and `TimeCreated`",
    "maker": "The headers of cameras older than EXIF: Canon's CIFF and Olympus's picture info",
    "digitized": "EXIF `DateTimeDigitized`, XMP `CreateDate` or PNG `Creation Time`",
    "container": "A video container's creation time: UTC, except from makes that store local time there",
    "gps": "The GPS date and time (UTC)",
    "takeout": "`photoTakenTime` in Google Takeout's JSON (UTC)",
    "name": "A date in the file's name (UTC in `PXL_…`)",
    "edited": "EXIF `DateTime`, the time of the last edit",
    "file_time": "The file's modification time. A guess",
}
RANK = {source: position for position, source in enumerate(DATE_SOURCES)}
GUESS = "file_time"
NAME_SLACK_SECONDS = 10  # between a camera naming a file and stamping it


class Capture(NamedTuple):
    source: str
    stamp: Stamp


def choose(dates: Mapping[str, Stamp], zone: tzinfo, duration: float = 0) -> Capture:
    """The wall clock at capture. `dates` is by source, and holds at least one."""
    claims = [Capture(source, dates[source]) for source in DATE_SOURCES if source in dates]
    if claims[0].source == "sidecar" and claims[1:] and _restates(claims[0].stamp, claims[1]):
        del claims[0]
    best = claims[0]
    if not best.stamp.has_time:
        timed = (claim for claim in claims if claim.stamp.has_time and RANK[claim.source] < RANK["edited"])
        best = next((c for c in timed if c.stamp.in_zone(zone).wall.date() == best.stamp.wall.date()), best)
    if best.source in ("container", "gps") and (named := _zoned_by_name(best.stamp, dates, duration)):
        return Capture(best.source, named)
    return Capture(best.source, best.stamp.in_zone(zone))


def _restates(sidecar: Stamp, own: Capture) -> bool:
    """Whether a sidecar only repeats the file's wall clock, perhaps as the same instant in another zone."""
    if own.stamp.universal or not (sidecar.has_time and own.stamp.has_time):
        return False
    if not sidecar.universal and sidecar.offset is None:
        return sidecar.wall == own.stamp.wall
    zone = offset_between(own.stamp.wall, sidecar.wall - timedelta(minutes=sidecar.offset or 0), 1)
    return zone is not None and (zone == own.stamp.offset or (sidecar.universal and own.stamp.offset is None))


def _zoned_by_name(stamp: Stamp, dates: Mapping[str, Stamp], duration: float) -> Stamp | None:
    """A name in local time gives away the zone. Android stamps the end of a recording and names its start."""
    name = dates.get("name")
    if not stamp.universal or name is None or name.universal or not name.has_time:
        return None
    for start in (stamp.wall, stamp.wall - timedelta(seconds=duration)):
        if (offset := offset_between(name.wall, start, NAME_SLACK_SECONDS)) is not None:
            return name._replace(offset=offset)
    return None


def by_camera(source: str, has_time: bool) -> bool:
    """Whether a time is exact enough, and the file's own, to tell one shot from another."""
    return has_time and RANK[source] <= RANK["container"]
