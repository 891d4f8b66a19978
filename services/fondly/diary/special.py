"""Special days: birthdays, and days that stand out from the household's usual."""

import bisect
from collections.abc import Mapping, Sequence
from datetime import date

import sqlalchemy as sa

from fondly.catalogue.computed import days, items
from fondly.catalogue.entered import people
from fondly.metadata.capture import GUESS
from fondly.ranking.character import Character, stands_out

NEIGHBOURS = 30  # the days with pictures on each side that make up "usual"; habits change over the years


def special_days(db: sa.Connection, characters: Mapping[date, Character]) -> dict[date, list[str]]:
    """For each of these days, why it is special; an empty list if it is not."""
    if not characters:
        return {}
    known = _around(db, min(characters), max(characters)) | dict(characters)
    order = sorted(known)
    birthdays = db.execute(sa.select(people).where(people.c.born.is_not(None), ~people.c.hidden)).all()
    found = {}
    for day, character in characters.items():
        at = bisect.bisect_left(order, day)
        others = [
            known[other] for other in order[max(0, at - NEIGHBOURS) : at + NEIGHBOURS + 1] if other != day
        ]
        found[day] = [
            f"{person.name} was born" if person.born == day else f"{person.name}'s birthday"
            for person in birthdays
            if (person.born.month, person.born.day) == (day.month, day.day) and person.born <= day
        ] + stands_out(character, others)
    for day in _mostly_guessed(db, [day for day, why in found.items() if why]):
        found[day] = []
    return found


def _mostly_guessed(db: sa.Connection, among: list[date]) -> Sequence[date]:
    """The day that undated files were copied on is not special for it."""
    guessed = sa.func.count().filter(items.c.date_source == GUESS)
    lived = sa.select(items.c.day).where(items.c.day.in_(among)).group_by(items.c.day)
    return db.scalars(lived.having(2 * guessed > sa.func.count())).all()


def _around(db: sa.Connection, first: date, last: date) -> dict[date, Character]:
    lived = sa.select(days.c.day, *(days.c[name] for name in Character._fields)).where(days.c.moments > 0)
    parts = (
        lived.where(days.c.day < first).order_by(days.c.day.desc()).limit(NEIGHBOURS),
        lived.where(days.c.day.between(first, last)),
        lived.where(days.c.day > last).order_by(days.c.day).limit(NEIGHBOURS),
    )
    return {day: Character(*rest) for part in parts for day, *rest in db.execute(part)}
