"""What each selection method picks for a day, in an order that doesn't give the methods away."""

from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from fondly import keys
from fondly.catalogue.columns import Row
from fondly.diary.pages import Question, read_pages
from fondly.diary.span import Span
from fondly.ranking.methods import METHODS

PICTURES = 4  # the same for every method, or the size of a set would name it


class PictureSet(NamedTuple):
    methods: list[str]  # those that picked the same pictures are shown, and rated, once
    pictures: list[Row]


class LineUp(NamedTuple):
    sets: list[PictureSet]
    signature: str


def line_up(db: sa.Connection, day: date, rater: str) -> LineUp:
    sets: dict[tuple[str, ...], PictureSet] = {}
    for method in sorted(METHODS, key=lambda method: keys.short_hash(f"{day} {rater} {method}")):
        for page in read_pages(db, Span(day, day), Question(count=PICTURES, method=method)):
            rows = [entry.media.row for entry in page.pictures]
            sets.setdefault(tuple(row.id for row in rows), PictureSet([], rows)).methods.append(method)
    return LineUp(list(sets.values()), keys.short_hash(repr(list(sets))))
