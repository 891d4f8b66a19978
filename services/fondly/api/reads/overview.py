"""Days at a glance, for the feed and the calendars. They rest on stored picks, so nothing is ranked."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

import sqlalchemy as sa

from fondly.catalogue.computed import days, faces, items, picks
from fondly.catalogue.entered import pages, people
from fondly.catalogue.visibility import Audience, day_is_hidden, visible
from fondly.diary.special import special_days
from fondly.ranking.character import Character

_WRITTEN_ON = pages.c.title.is_not(None) | pages.c.note.is_not(None)
WORTH_A_CARD = _WRITTEN_ON | sa.exists().where(picks.c.day == days.c.day)  # not a day of screenshots


class Glance(NamedTuple):
    day: date
    mood: str | None
    title: str | None
    shared: bool
    special: list[str]
    pictures: list[str]  # the picks, best first
    names: list[str]


def lived(audience: Audience) -> sa.Select[*tuple[Any, ...]]:
    """The days that hold something for this audience, with their `title` and whether they are `shared`."""
    pictured = sa.exists().where(items.c.day == days.c.day, visible(audience))
    found = sa.select(days, pages.c.title, pages.c.shared).outerjoin(pages, pages.c.day == days.c.day)
    allowed = pages.c.shared if audience.role == "viewer" else sa.true()
    return found.where(allowed, ~day_is_hidden(days.c.day), _WRITTEN_ON | pictured)


def nearest(db: sa.Connection, audience: Audience, day: date, *, later: bool) -> date | None:
    beyond = days.c.day > day if later else days.c.day < day
    found: date | None = db.scalar(
        lived(audience).where(beyond).order_by(days.c.day if later else days.c.day.desc()).limit(1)
    )
    return found


def glances(
    db: sa.Connection,
    audience: Audience,
    which: sa.ColumnElement[bool],
    *,
    limit: int | None = None,
    pictures: bool = True,
) -> list[Glance]:
    """Newest first."""
    rows = db.execute(lived(audience).where(which).order_by(days.c.day.desc()).limit(limit)).all()
    special = special_days(
        db, {row.day: Character(row.mood, row.moments, row.joy, row.crowd) for row in rows}
    )
    picked, names = _picks(db, audience, [row.day for row in rows if pictures])
    return [
        Glance(
            row.day,
            row.mood,
            row.title,
            bool(row.shared),
            special[row.day],
            picked[row.day],
            sorted(names[row.day]),
        )
        for row in rows
    ]


def same_day_before(db: sa.Connection, audience: Audience, today: date) -> list[Glance]:
    first: date = db.scalar(sa.select(sa.func.min(days.c.day))) or today
    leap_day = (today.month, today.day) == (2, 29)
    earlier = [date(year, today.month, today.day - leap_day) for year in range(first.year, today.year)]
    return [glance for glance in glances(db, audience, days.c.day.in_(earlier)) if glance.pictures]


def _picks(
    db: sa.Connection, audience: Audience, wanted: Sequence[date]
) -> tuple[dict[date, list[str]], dict[date, set[str]]]:
    found = sa.select(picks.c.day, items.c.id).join(items).where(picks.c.day.in_(wanted), visible(audience))
    rows = db.execute(found.order_by(picks.c.merit.desc())).all()
    picked, names = defaultdict(list), defaultdict(set)
    for row in rows:
        picked[row.day].append(row.id)
    day_of = {row.id: row.day for row in rows}
    named = sa.select(faces.c.item, people.c.name).join(people, people.c.id == faces.c.person)
    for item, name in db.execute(named.where(faces.c.item.in_(day_of))):
        names[day_of[item]].add(name)
    return picked, names
