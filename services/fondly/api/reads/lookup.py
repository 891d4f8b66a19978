"""Finding the one thing that a request names. What the caller may not see does not exist."""

from datetime import date

import sqlalchemy as sa
from fastapi import HTTPException

from fondly.catalogue.columns import Row
from fondly.catalogue.computed import items
from fondly.catalogue.entered import people
from fondly.catalogue.visibility import HOUSEHOLD, Audience, day_is_hidden, marked, visible, within_reach


def one(db: sa.Connection, query: sa.Executable, what: str) -> Row:
    row = db.execute(query).first()
    if row is None:
        raise HTTPException(404, f"There is no such {what}.")
    return row


def item(db: sa.Connection, wanted: str, audience: Audience) -> Row:
    return one(db, sa.select(items).where(items.c.id == wanted, visible(audience)), "picture")


def video(db: sa.Connection, wanted: str, audience: Audience) -> Row:
    found = sa.select(items).where(items.c.id == wanted, items.c.kind == "video", visible(audience))
    return one(db, found, "video")


def put_away(db: sa.Connection, wanted: str, audience: Audience, *marks: str) -> Row:
    """An item that is hidden or in the trash, for the pages that undo this."""
    found = sa.select(items).where(items.c.id == wanted, within_reach(audience), marked(*marks))
    return one(db, found, "picture")


def person(db: sa.Connection, wanted: str, *, hidden_too: bool = False) -> Row:
    shown = sa.true() if hidden_too else ~people.c.hidden
    return one(db, sa.select(people).where(people.c.id == wanted, shown), "person")


def open_day(db: sa.Connection, day: date) -> None:
    one(db, sa.select(sa.literal(1)).where(~day_is_hidden(sa.literal(day))), "day")


def pickable(db: sa.Connection, wanted: str) -> Row:
    """The diary is the whole household's, so a private picture can't go in it."""
    found = sa.select(items).where(items.c.id == wanted, items.c.quality.is_not(None), visible(HOUSEHOLD))
    return one(db, found, "picture for the diary")
