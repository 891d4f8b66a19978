"""What a photo says about itself, read by Exiv2 from bytes: given a name, Exiv2 would also open addresses."""

import re
import struct
from contextlib import suppress
from fractions import Fraction
from typing import Any

import exiv2

from fondly.metadata.facts import Facts, camera_name, known, place_at, plain
from fondly.metadata.old_cameras import old_camera_time
from fondly.metadata.stamps import Stamp, parse_stamp
from fondly.metadata.xmp import parse_rdf, xmp_facts

exiv2.LogMsg.setLevel(exiv2.LogMsg.Level.mute)

APPLE_CONTENT_ID = re.compile(rb"Apple iOS\0\0\x01MM..(?:.{12}){0,40}?\0\x11\0\x02(.{8})", re.DOTALL)
HEADS = 1 << 20  # bytes at the start of a file in which a maker's note lies


class Tags:
    """A file with no tags that Exiv2 can read has none."""

    def __init__(self, data: bytes) -> None:
        self._image: Any = None
        with suppress(exiv2.Exiv2Error, RuntimeError, OverflowError, IndexError, ValueError):
            self._image = exiv2.ImageFactory.open(data)
            self._image.readMetadata()

    def __getitem__(self, key: str) -> str:
        if self._image is None:
            return ""
        if key.startswith("Exif"):
            data, wanted = self._image.exifData(), exiv2.ExifKey(key)
        else:
            data, wanted = self._image.iptcData(), exiv2.IptcKey(key)
        found = data.findKey(wanted)
        return "" if found == data.end() else str(found.toString())

    @property
    def exif(self) -> Any:
        return () if self._image is None else self._image.exifData()

    @property
    def iptc(self) -> Any:
        return () if self._image is None else self._image.iptcData()

    @property
    def xmp(self) -> bytes:
        return b"" if self._image is None else str(self._image.xmpPacket()).encode(errors="replace")


def photo_facts(data: bytes) -> Facts:
    tags = Tags(data)
    original = tags["Exif.Photo.DateTimeOriginal"] or tags["Exif.Image.DateTimeOriginal"]
    dates = {
        "exif": parse_stamp(original, tags["Exif.Photo.OffsetTimeOriginal"]),
        "iptc": _iptc_time(tags),
        "digitized": parse_stamp(
            tags["Exif.Photo.DateTimeDigitized"], tags["Exif.Photo.OffsetTimeDigitized"]
        ),
        "gps": _gps_time(tags),
        "edited": parse_stamp(tags["Exif.Image.DateTime"], tags["Exif.Photo.OffsetTime"]),
    }
    facts = Facts(
        dates=known(dates),
        place=place_at(_degrees(tags, "Latitude"), _degrees(tags, "Longitude")),
        camera=camera_name(tags["Exif.Image.Make"], tags["Exif.Image.Model"]),
        companion_key=_apple_content_id(data) if tags["Exif.Image.Make"] == "Apple" else None,
    )
    with suppress(ValueError):
        facts = facts.over(xmp_facts(parse_rdf(tags.xmp), "xmp"))
    return facts if original else facts.over(Facts(dates=known({"maker": old_camera_time(data)})))


def _numbers(text: str) -> list[float]:
    """Three rationals, such as degrees, minutes and seconds. Some phones write an unused one as 0/0."""
    with suppress(ValueError, ZeroDivisionError, OverflowError):
        parts = [0.0 if part == "0/0" else float(Fraction(part)) for part in re.findall(r"\d+/\d+", text)]
        return parts if len(parts) == 3 else []
    return []


def _degrees(tags: Tags, axis: str) -> float | None:
    if not (parts := _numbers(tags[f"Exif.GPSInfo.GPS{axis}"])):
        return None
    degrees = parts[0] + parts[1] / 60 + parts[2] / 3600
    return -degrees if tags[f"Exif.GPSInfo.GPS{axis}Ref"].upper().startswith(("S", "W")) else degrees


def _gps_time(tags: Tags) -> Stamp | None:
    clock = ":".join(str(int(part)) for part in _numbers(tags["Exif.GPSInfo.GPSTimeStamp"]))
    return parse_stamp(f"{tags['Exif.GPSInfo.GPSDateStamp']} {clock}Z")


def _iptc_time(tags: Tags) -> Stamp | None:
    """Exiv2 makes up a zone where none is written, and editors write midnight for a date alone."""
    clock = tags["Iptc.Application2.TimeCreated"][:8].replace("00:00:00", "")
    return parse_stamp(f"{tags['Iptc.Application2.DateCreated']} {clock}")


def _apple_content_id(data: bytes) -> str | None:
    """Tag 0x11 of Apple's note, which Exiv2 doesn't decode."""
    if not (entry := APPLE_CONTENT_ID.search(data, 0, HEADS)):
        return None
    length, offset = struct.unpack(">II", entry[1])
    start = entry.start() + offset
    return plain(data[start : start + min(length, 64)].decode(errors="replace")) or None
