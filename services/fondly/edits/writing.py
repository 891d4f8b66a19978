"""Working on a day's page. Once someone has, its picks stay put. All of it needs a write transaction."""

from datetime import date

import sqlalchemy as sa

from fondly.catalogue import days
from fondly.catalogue.computed import items
from fondly.catalogue.database import upsert
from fondly.catalogue.entered import pages
from fondly.diary import settling
from fondly.edits.marking import moment_of, set_mark
from fondly.errors import FondlyError

LONGEST_TITLE, LONGEST_NOTE = 200, 20_000


def write(db: sa.Connection, day: date, *, title: str | None, note: str | None) -> None:
    for text, longest in ((title, LONGEST_TITLE), (note, LONGEST_NOTE)):
        if text and (len(text) > longest or "\0" in text):
            raise FondlyError(f"That text is over {longest} characters, or holds a null character.")
    _save(db, day, kept=_shown(db, day) or None, title=title or None, note=note or None)


def share(db: sa.Connection, day: date, shared: bool) -> None:
    """Viewers see the picks that the member saw, and nothing that arrives later."""
    _save(db, day, shared=shared, **({"kept": _shown(db, day)} if shared else {}))


def pin(db: sa.Connection, item: str, pinned: bool) -> None:
    day = _day_of(db, item)
    shown = _shown(db, day)
    set_mark(db, item, "pinned", pinned)
    _save(db, day, kept=list(dict.fromkeys([*shown, item])) if pinned else shown)


def swap(db: sa.Connection, old: str, new: str | None) -> None:
    """Takes a pick off its page, and puts another picture of that day, if given, in its place."""
    day = _day_of(db, old)
    if new is not None and _day_of(db, new) != day:
        raise FondlyError("A pick can only be swapped for a picture of the same day.")
    leaving = set(db.scalars(moment_of(old)))
    kept = [item for item in _shown(db, day) if item not in leaving]
    set_mark(db, old, "pinned", False)
    _save(db, day, kept=[*kept, new] if new else kept)


def choose_again(db: sa.Connection, day: date) -> None:
    """Lets Fondly pick afresh around the pins. A shared page then stays put again."""
    _save(db, day, kept=None)
    if db.scalar(sa.select(pages.c.shared).where(pages.c.day == day)):
        share(db, day, True)


def _shown(db: sa.Connection, day: date) -> list[str]:
    """Includes kept picks that are hidden for now, so that showing them again restores the page."""
    kept: list[str] | None = db.scalar(sa.select(pages.c.kept).where(pages.c.day == day))
    return [pick.candidate.id for pick in settling.choose(db, day).picks] if kept is None else kept


def _day_of(db: sa.Connection, item: str) -> date:
    day: date | None = db.scalar(sa.select(items.c.day).where(items.c.id == item))
    if day is None:
        raise FondlyError("That picture is no longer there.")
    return day


def _save(db: sa.Connection, day: date, **values: object) -> None:
    upsert(db, pages, {"day": day} | values)
    days.touch(db, [day])
    settling.store(db, day, settling.choose(db, day))
