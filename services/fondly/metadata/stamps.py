"""A moment in time as files state it, and the values that only look like one."""

import re
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from typing import NamedTuple

FIRST_PHOTOGRAPH = 1826
NOON = 12  # the hour at which a date without a time sorts among its day's pictures
WIDEST_OFFSET = 14 * 60  # minutes
# What a clock shows when it was never set: the whole first day of an epoch, and a few exact defaults.
EPOCH_DAYS = (date(1904, 1, 1), date(1970, 1, 1))
CLOCK_DEFAULTS = (datetime(1980, 1, 1), datetime(2000, 1, 1), datetime(2002, 12, 8, 12))

OFFSET = re.compile(r"([+-])(\d\d):?(\d\d)?", re.ASCII)
WRITTEN = re.compile(
    r"(\d{4})[-:/.] ?(\d\d?)[-:/.] ?(\d\d?)(?!\d)"
    r"(?:[T ]+(\d\d?)[:.] ?(\d\d?)(?:[:.] ?(\d\d?)(?:[.,]\d+)?)? ?([AP]M)? ?(Z|UTC|[+-][\d:]+)?)?",
    re.ASCII | re.IGNORECASE,
)


class Stamp(NamedTuple):
    wall: datetime  # with no zone attached
    has_time: bool = True
    offset: int | None = None  # minutes east of UTC
    universal: bool = False  # `wall` is UTC, and the zone of the place is not known

    def in_zone(self, zone: tzinfo) -> "Stamp":
        """The wall clock. A stamp that has one already keeps it."""
        if not self.universal:
            return self
        local = self.wall.replace(tzinfo=UTC).astimezone(zone)
        return Stamp(
            local.replace(tzinfo=None), offset=(local.utcoffset() or timedelta()) // timedelta(minutes=1)
        )

    def at_offset(self, minutes: int) -> "Stamp":
        return self.in_zone(timezone(timedelta(minutes=minutes)))


def parse_stamp(text: str | None, offset: str | None = None) -> Stamp | None:
    """Reads EXIF's and ISO 8601's spellings. None unless it holds a whole, believable date."""
    found = WRITTEN.match((text or "").strip("\0 \t\r\n"))
    if not found:
        return None
    year, month, day, hour, minute, second, half, zone = found.groups()
    clock = (hour_of(int(hour), half), int(minute), int(second or 0)) if hour else None
    stamp = stamp_of((int(year), int(month), int(day)), clock)
    if stamp is None or not stamp.has_time:
        return stamp
    if zone and zone.upper() in ("Z", "UTC"):
        return stamp._replace(universal=True)
    return stamp._replace(offset=parse_offset(zone or offset))


def stamp_of(day: tuple[int, int, int], clock: tuple[int, int, int] | None) -> Stamp | None:
    """A date with an impossible time is still a date."""
    try:
        noon = datetime(*day, NOON)
    except ValueError:
        return None
    if clock and clock[0] <= 24 and max(clock[1:]) < 60:
        # Some Android versions count the hours from 1 to 24, and write 24:05 for five past midnight.
        stamp = Stamp(noon.replace(hour=clock[0] % 24, minute=clock[1], second=clock[2]))
    else:
        stamp = Stamp(noon, has_time=False)
    return stamp if _believable(stamp.wall) else None


def from_unix(seconds: float) -> Stamp | None:
    try:
        wall = datetime(1970, 1, 1) + timedelta(seconds=int(seconds))
    except (OverflowError, ValueError):
        return None
    return Stamp(wall, universal=True) if _believable(wall) else None


def hour_of(hour: int, half: str | None) -> int:
    return hour % 12 + (12 if half.upper() == "PM" else 0) if half and hour <= 12 else hour


def parse_offset(text: str | None) -> int | None:
    found = OFFSET.match((text or "").strip())
    if not found:
        return None
    minutes = int(found[2]) * 60 + int(found[3] or 0)
    return None if minutes > WIDEST_OFFSET else -minutes if found[1] == "-" else minutes


def offset_between(wall: datetime, utc: datetime, slack_seconds: float) -> int | None:
    """The zone in which both are the same instant. Zones differ by quarters of an hour."""
    apart = (wall - utc).total_seconds()
    minutes = round(apart / 900) * 15
    return minutes if abs(minutes) <= WIDEST_OFFSET and abs(apart - minutes * 60) <= slack_seconds else None


def _believable(wall: datetime) -> bool:
    if not FIRST_PHOTOGRAPH <= wall.year <= date.today().year + 1 or wall in CLOCK_DEFAULTS:
        return False
    epoch_seen_from_the_west = (offset_between(wall, datetime(day.year, 1, 1), 1) for day in EPOCH_DAYS)
    return wall.date() not in EPOCH_DAYS and all(offset is None for offset in epoch_seen_from_the_west)
