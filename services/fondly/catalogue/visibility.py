"""The one rule of who sees what. Every read, export and event goes through `visible`."""

from datetime import date
from functools import lru_cache
from typing import Literal, NamedTuple

import sqlalchemy as sa

from fondly.catalogue.computed import faces, items, locations, picks
from fondly.catalogue.entered import hidden_periods, marks, pages, people

Role = Literal["admin", "member", "viewer"]


class Audience(NamedTuple):
    account: str | None
    role: Role


HOUSEHOLD = Audience(None, "member")  # what all members see: the diary's picks, the command line, events


def marked(*names: str) -> sa.ColumnElement[bool]:
    """True for each item of a moment that carries one of these marks."""
    twin = items.alias()
    return sa.exists().where(
        twin.c.moment == items.c.moment, marks.c.item == twin.c.id, marks.c.mark.in_(names)
    )


def day_is_hidden(day: sa.ColumnElement[date]) -> sa.ColumnElement[bool]:
    return sa.exists().where(hidden_periods.c.first <= day, day <= hidden_periods.c.last)


def within_reach(audience: Audience) -> sa.ColumnElement[bool]:
    """Leaves out what others keep private. On its own it serves only the lists where hiding is undone."""
    if audience.account is None:
        return items.c.private_to.is_(None)
    return items.c.private_to.is_(None) | private_to(audience.account)


def private_to(account: str) -> sa.ColumnElement[bool]:
    """Two members may each keep the same file private, while its item names only one of them."""
    held = locations.alias()
    theirs = sa.exists().where(
        held.c.item == sa.func.coalesce(items.c.video, items.c.id), held.c.private_to == account
    )
    return items.c.private_to.is_not(None) & ((items.c.private_to == account) | theirs)


@lru_cache(maxsize=64)
def visible(audience: Audience) -> sa.ColumnElement[bool]:
    """A condition on `items`."""
    rule = sa.and_(
        within_reach(audience),
        ~marked("hidden", "trashed"),
        ~_cut_from_hidden_video(),
        ~_shows_hidden_person(),
        ~day_is_hidden(items.c.day),
    )
    if audience.role != "viewer":
        return rule
    pick, page = picks.alias(), pages.alias()
    return rule & sa.exists().where(pick.c.item == items.c.id, page.c.day == pick.c.day, page.c.shared)


def _cut_from_hidden_video() -> sa.ColumnElement[bool]:
    video, twin = items.alias(), items.alias()
    same_moment = (video.c.id == items.c.video, twin.c.moment == video.c.moment, marks.c.item == twin.c.id)
    return sa.exists().where(*same_moment, marks.c.mark.in_(("hidden", "trashed")))


def _shows_hidden_person() -> sa.ColumnElement[bool]:
    """A video shows whoever its stills show."""
    face, person, still = faces.alias(), people.alias(), items.alias()
    hidden = face.c.person.in_(sa.select(person.c.id).where(person.c.hidden))
    in_picture = sa.exists().where(face.c.item == items.c.id, hidden)
    in_still = sa.exists().where(face.c.item == still.c.id, hidden)  # as a join, SQLite starts from the faces
    return in_picture | sa.exists().where(still.c.video == items.c.id, in_still)
