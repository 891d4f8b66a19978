"""Choosing a day's picks, and storing them with their revision and their public event."""

from collections import Counter
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from fondly.catalogue import days as changed_days
from fondly.catalogue import outbox
from fondly.catalogue.computed import days, items, picks
from fondly.catalogue.database import Catalogue
from fondly.catalogue.entered import pages
from fondly.diary import places
from fondly.diary.candidates import Pool, gather
from fondly.events.public import DiaryUpdated
from fondly.ranking import best
from fondly.ranking.candidate import Pick
from fondly.ranking.character import Character, describe


class Choice(NamedTuple):
    picks: list[Pick]
    character: Character
    pool: Pool


def choose(db: sa.Connection, day: date) -> Choice:
    pool = gather(db, items.c.day == day)
    kept = _kept(db, day, pool)
    return Choice(best.select(pool.candidates) if kept is None else kept, describe(pool.candidates), pool)


def settle(catalogue: Catalogue, day: date) -> None:
    """Ranks without holding up writers, and leaves the day unsettled if it changed meanwhile."""
    state = sa.select(days.c.changes).where(days.c.day == day, days.c.changed_at.is_not(None))
    with catalogue.read() as db:
        changes = db.scalar(state)
        if changes is None:
            return
        choice = choose(db, day)
    with catalogue.write() as db:
        if db.scalar(state) == changes:
            store(db, day, choice)


def settle_all(catalogue: Catalogue, most: int | None = None) -> None:
    """Settles the days that have nothing pending, or the newest so many, without waiting for quiet."""
    while True:
        with catalogue.read() as db:
            ready = changed_days.ready(db, 0, most)
        if not ready:
            return
        for day in ready:
            settle(catalogue, day)
        places.refresh_usual(catalogue)
        if most:
            return


def store(db: sa.Connection, day: date, choice: Choice) -> None:
    rows = [
        {"item": pick.candidate.id, "day": day, "merit": pick.candidate.merit.value, "reasons": pick.reasons}
        for pick in choice.picks
    ]
    chosen = tuple(pick.candidate.id for pick in choice.picks)
    db.execute(picks.delete().where((picks.c.day == day) | picks.c.item.in_(chosen)))
    if rows:
        db.execute(picks.insert(), rows)
    cells = Counter(places.cell(m.row.latitude, m.row.longitude) for m in choice.pool.media.values())
    place = next((cell for cell, _ in cells.most_common() if cell), None)
    settled = days.update().where(days.c.day == day)
    db.execute(settled.values(changed_at=None, place=place, **choice.character._asdict()))
    signature = " ".join(chosen)
    revised = settled.where(days.c.announced != signature).values(
        revision=days.c.revision + 1, announced=signature
    )
    if revision := db.scalar(revised.returning(days.c.revision)):
        outbox.emit(db, DiaryUpdated(date=day, revision=revision, picture_ids=chosen))


def _kept(db: sa.Connection, day: date, pool: Pool) -> list[Pick] | None:
    """The picks of a page that someone has worked on. A better copy of a moment takes its place."""
    kept = db.scalar(sa.select(pages.c.kept).where(pages.c.day == day))
    if kept is None:
        return None
    moments = set(db.scalars(sa.select(items.c.moment).where(items.c.id.in_(kept))))
    return [
        Pick(c, (*c.merit.reasons, "pinned") if c.pinned else c.merit.reasons)
        for c in pool.candidates
        if c.pinned or pool.media[c.id].row.moment in moments
    ]
