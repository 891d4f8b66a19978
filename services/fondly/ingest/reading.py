"""Learning what a file is, with no picture decoded."""

import os
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from typing import BinaryIO, Literal

from fondly.catalogue.columns import Row
from fondly.errors import BadFile
from fondly.intake import originals
from fondly.intake.kinds import kind_of
from fondly.media.photo_header import Header, read_header
from fondly.metadata.capture import GUESS, Capture, choose
from fondly.metadata.facts import Facts, known
from fondly.metadata.names import date_in_name
from fondly.metadata.photo_tags import photo_facts
from fondly.metadata.stamps import Stamp, parse_stamp
from fondly.ports.store import local_path

TAGGED_BYTES = 256 << 20  # of a larger photo, only this much is searched for tags
STILL_BRANDS = (b"heic", b"heix", b"mif1", b"avif", b"crx ")  # FFmpeg would take these for videos


@dataclass(frozen=True)
class Reading:
    id: str
    kind: Literal["photo", "video"]
    width: int
    height: int
    facts: Facts
    capture: Capture
    duration: float | None = None
    orientation: int = 1
    is_raw: bool = False


def read(file: BinaryIO, location: Row, zone: tzinfo) -> Reading:
    """The file is hashed last, so that one past a limit is refused at once."""
    name = location.path.rpartition("/")[2]
    modified = datetime(1970, 1, 1) + timedelta(seconds=location.modified_ns // 10**9)
    around = Facts(dates=known({"name": date_in_name(name), GUESS: Stamp(modified, universal=True)}))
    hints = Facts.model_validate(location.hints or {}).over(around)
    header = _photo_header(file, name)
    if header:
        file.seek(0)
        own = photo_facts(file.read(min(location.size, TAGGED_BYTES)))
        created = parse_stamp(str(header.image.info.get("Creation Time")))
        facts = _combined(own.over(Facts(dates=known({"digitized": created}))), hints)
        size, capture = (header.width, header.height), choose(facts.dates, zone)
        item = _identify(file, location)
        return Reading(item, "photo", *size, facts, capture, None, header.orientation, header.format == "RAW")

    from fondly.media.video import probe_video
    from fondly.metadata.video_tags import video_facts

    try:
        video = probe_video(file)
    except BadFile as error:
        if error.code == "unsupported" and kind_of(name) != "video":
            raise BadFile(
                "unsupported", "The file is damaged, or is no photo or video that Fondly reads."
            ) from None
        raise
    facts = _combined(video_facts(video.tags, file), hints)
    capture = choose(facts.dates, zone, video.duration)
    return Reading(
        _identify(file, location), "video", video.width, video.height, facts, capture, video.duration
    )


def _photo_header(file: BinaryIO, name: str) -> Header | None:
    """None if the file may be a video."""
    head = file.read(12)
    if (head[4:8] == b"ftyp" and head[8:] in STILL_BRANDS) or head.startswith((b"\xff\xd8", b"GIF8")):
        return read_header(file)
    try:
        return read_header(file)
    except BadFile as error:
        if error.code == "unsupported" or (error.code == "too_large" and kind_of(name) != "photo"):
            return None
        raise


def _combined(own: Facts, hints: Facts) -> Facts:
    """A sidecar's names are the newer ones. For all else the file speaks first."""
    return Facts(regions=hints.regions, regions_aspect=hints.regions_aspect).over(own).over(hints)


def _identify(file: BinaryIO, location: Row) -> str:
    item = originals.id_in_key(location.ref) or originals.content_id(file)
    if local_path(location.ref):
        now = os.fstat(file.fileno())
        if now.st_size != location.size:
            raise originals.changed_while_read()
    return item
