"""The dates that phones, messengers and screenshot tools put into file names."""

import re

from fondly.metadata.stamps import Stamp, from_unix, hour_of, stamp_of

DATED = re.compile(
    r"(?<!\d)(?P<year>(?:19|20)\d\d)(?P<gap>[-_. ]?)(?P<month>[01]\d)(?P=gap)(?P<day>[0-3]\d)"
    r"(?:(?:[-_T. ]{0,3}| [^\d\s]{1,5}(?: [^\d\s]{1,3})? )"  # "at", "um", "a las", in the system's language
    r"(?:(?P<hour>\d\d?)[-_.:h](?P<minute>\d\d)[-_.:m](?P<second>\d\d)|(?P<clock>\d{6}))(?:\d{2,3})?"
    r"(?:[ \u202f\u00a0]?(?P<half>[AP]M)(?![a-z]))?)?(?!\d)",
    re.ASCII | re.IGNORECASE,
)
IN_UTC = re.compile(r"PXL_", re.IGNORECASE)
UNIX_MILLISECONDS = re.compile(
    r"(?:FB_IMG_|IMG_|VID_|mmexport|wx_camera_|line_)?(1[2-9]\d{8})\d{3}[.( -]", re.ASCII
)
# Digits in a UUID, a checksum or Facebook's numbering can look like a date.
RANDOM = re.compile(
    r"[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|(?=\d*[a-f])[\da-f]{20,}|^\d+_\d+_\d+(_\d+)?_[no]\b",
    re.IGNORECASE,
)


def date_in_name(name: str) -> Stamp | None:
    if found := UNIX_MILLISECONDS.match(name):
        return from_unix(int(found[1]))
    for found in DATED.finditer(RANDOM.sub("#", name)):
        if stamp := stamp_of((int(found["year"]), int(found["month"]), int(found["day"])), _clock(found)):
            return stamp._replace(universal=stamp.has_time and bool(IN_UTC.match(name)))
    return None


def _clock(found: re.Match[str]) -> tuple[int, int, int] | None:
    parts = re.findall("..", found["clock"]) if found["clock"] else found.group("hour", "minute", "second")
    if parts[0] is None:
        return None
    return hour_of(int(parts[0]), found["half"]), int(parts[1]), int(parts[2])
