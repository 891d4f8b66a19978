"""The WHEN of the command line and the API: a day, a month, a year or FROM..TO."""

import calendar
import re
from datetime import date
from typing import NamedTuple

from fondly.errors import FondlyError

_DATE = re.compile(r"([0-9]{4})(?:-([0-9]{1,2})(?:-([0-9]{1,2}))?)?")


class Span(NamedTuple):
    first: date = date.min
    last: date = date.max

    @classmethod
    def parse(cls, text: str | None) -> "Span":
        """Either end of a range may be left out. With no text, it is all of time."""
        start, is_range, end = (part.strip() for part in (text or "").partition(".."))
        span = cls(_bounds(start).first, _bounds(end if is_range else start).last)
        if span.first > span.last:
            raise FondlyError(f"The range {text!r} ends before it starts.")
        return span


def _bounds(text: str) -> Span:
    if not text:
        return Span()
    parts = _DATE.fullmatch(text)
    if not parts:
        raise FondlyError(
            f"Can't read {text!r} as a date. Write 2024-05-17, 2024-05, 2024 or 2024-05..2024-08."
        )
    year, month, day = parts.groups()
    try:
        first = date(int(year), int(month or 1), int(day or 1))
    except ValueError:
        raise FondlyError(f"There is no such date as {text!r}. The order is year, month, day.") from None
    last_month = int(month or 12)
    return Span(
        first, date(first.year, last_month, int(day or calendar.monthrange(first.year, last_month)[1]))
    )
