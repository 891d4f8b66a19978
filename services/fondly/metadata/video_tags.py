"""What a video says about itself: FFmpeg's tags, and the few places that FFmpeg doesn't look."""

import re
from collections.abc import Mapping
from typing import BinaryIO

from fondly.metadata.facts import Facts, Place, camera_name, known, place_at, plain
from fondly.metadata.photo_tags import photo_facts
from fondly.metadata.stamps import Stamp, parse_offset, parse_stamp

APPLE = "com.apple.quicktime."
EDGE_BYTES = 1 << 19  # read at each end of the file
FIRST_DIGITAL_VIDEO = 1990  # an earlier container time was counted from the wrong epoch

# Makes that put their wall clock where UTC belongs, and how each signs the tags below.
LOCAL_CLOCKS = {
    "GoPro": "gopro",
    "Canon": "canon|caep",
    "Nikon": "nikon|niko",
    "Panasonic": "panasonic|pana",
    "Fujifilm": "fujifilm",
    "Olympus": "olympus",
    "Pentax": "pentax",
    "Kodak": "kodak",
    "Casio": "casio|caqv",
}
SIGNED = ("make", "handler_name", "encoder", "compatible_brands", "comment")

ISO_6709 = re.compile(r"([+-]\d{1,2}(?:\.\d+)?)([+-]\d{1,3}(?:\.\d+)?)(?![\d.])", re.ASCII)
SONY_XML = re.compile(rb'<CreationDate value="([-+:\dTZ]+)"')
CANON_THUMBNAIL = b"CNDA\xff\xd8"
# AVCHD's user data in the first frame: a zone byte, then the date and time in binary-coded decimal.
AVCHD = re.compile(rb"\x66MDPM.(?:.{5}){0,8}?\x18(.)(...)\x19(....)", re.DOTALL)


def video_facts(container_tags: Mapping[str, str], file: BinaryIO) -> Facts:
    tags = {name.lower(): text for name, text in container_tags.items()}
    signature = " ".join(tags.get(name, "") for name in SIGNED).lower()
    make = next((make for make, sign in LOCAL_CLOCKS.items() if re.search(sign, signature)), None)
    dated = parse_stamp(tags.get("date"))
    wall_clock = parse_stamp(tags.get(APPLE + "creationdate")) or _in_stream(file)
    container = _container_time(tags, is_local=make is not None)
    # A `date` with no time or zone may be a publisher's, and says less than the container.
    if dated and (dated.offset is not None or container is None):
        wall_clock = wall_clock or dated
    return Facts(
        dates=known({"video_tag": wall_clock, "container": container}),
        place=_place(_first(tags, APPLE + "location.iso6709", "location")),
        camera=camera_name(
            _first(tags, APPLE + "make", "make", "com.android.manufacturer") or make,
            _first(tags, APPLE + "model", "model", "com.android.model"),
        ),
        companion_key=plain(tags.get(APPLE + "content.identifier")) or None,
    )


def _first(tags: Mapping[str, str], *names: str) -> str:
    return next((tags[name] for name in names if tags.get(name)), "")


def _container_time(tags: Mapping[str, str], *, is_local: bool) -> Stamp | None:
    stamp = parse_stamp(tags.get("creation_time"))
    if stamp is None or stamp.wall.year < FIRST_DIGITAL_VIDEO:
        return None
    if is_local:
        return stamp._replace(universal=False)
    offset = parse_offset(tags.get("com.samsung.android.utc_offset"))
    return stamp if offset is None else stamp.at_offset(offset)


def _place(text: str) -> Place | None:
    found = ISO_6709.match(text)
    return place_at(float(found[1]), float(found[2])) if found else None


def _in_stream(file: BinaryIO) -> Stamp | None:
    file.seek(max(0, file.seek(0, 2) - EDGE_BYTES))
    tail = file.read(EDGE_BYTES)
    file.seek(0)
    head = file.read(EDGE_BYTES)
    if sony := SONY_XML.search(tail) or SONY_XML.search(head):
        return parse_stamp(sony[1].decode())
    if (start := head.find(CANON_THUMBNAIL)) >= 0:
        return photo_facts(head[start + 4 :]).dates.get("exif")
    # H.264 puts a 3 after every two zero bytes that could be taken for the start of a unit.
    if avchd := AVCHD.search(head.replace(b"\0\0\3", b"\0\0")):
        zone, digits = avchd[1][0], (avchd[2] + avchd[3]).hex()
        offset = f"{'-' if zone & 0x20 else '+'}{zone >> 1 & 15:02}:{30 * (zone & 1):02}"
        written = "{}{}:{}:{} {}:{}:{}".format(*re.findall("..", digits))
        return parse_stamp(written, None if zone == 0xFF else offset)
    return None
