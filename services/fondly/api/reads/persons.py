"""A person's faces, their expressions over time, and the faces that are too close to call."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from fondly.api.reads import listing
from fondly.catalogue import media
from fondly.catalogue.columns import Row
from fondly.catalogue.computed import faces, items
from fondly.catalogue.entered import people
from fondly.catalogue.visibility import Audience, visible
from fondly.events.results import Face
from fondly.expressions import strongest

FACES_A_PAGE = 48
MANY_FACES = 3000  # with more, walking back through the days fills a page sooner than sorting them all
COUNTLESS_FACES = 15_000  # with this many, even finding the day to walk back from costs more than it saves
SAMPLE = 600  # faces behind a chart; ids are hashes, so the first ones are a fair sample
MOST_BARS = 24
AVATAR_TRIES = 40


class Bar(NamedTuple):
    label: str
    counts: Counter[str]  # by expression


def shown(db: sa.Connection) -> Sequence[Row]:
    return db.execute(sa.select(people).where(~people.c.hidden).order_by(people.c.name)).all()


def showing(db: sa.Connection, person: str) -> sa.ColumnElement[bool]:
    """`media.shows`, in whichever form fills a page of the newest pictures soonest."""
    their_faces = sa.select(faces.c.item).filter_by(person=person)
    count = (
        db.scalar(sa.select(sa.func.count()).select_from(their_faces.limit(COUNTLESS_FACES).subquery())) or 0
    )
    if count <= MANY_FACES:
        return media.shows(person)
    walk = sa.exists().where(faces.c.person == person, faces.c.item == items.c.id)
    if count == COUNTLESS_FACES:
        return walk
    newest = (
        sa.select(sa.func.max(items.c.day)).select_from(faces).join(items).where(faces.c.person == person)
    )
    return sa.and_(walk, items.c.day <= db.scalar(newest))


def pictures(db: sa.Connection, person: str, audience: Audience, after: str | None) -> listing.Listing:
    return listing.page_of(db, showing(db, person), visible(audience), after=after, limit=FACES_A_PAGE)


def expressions(db: sa.Connection, person: str, audience: Audience) -> list[Bar]:
    """By month, or by year if there are too many months."""
    rows = db.execute(_sample(person, audience, items.c.day, faces.c.scores, faces.c.corrected_emotion)).all()
    by_month = len({(row.day.year, row.day.month) for row in rows}) <= MOST_BARS
    bars: dict[str, Counter[str]] = defaultdict(Counter)
    for row in sorted(rows, key=lambda row: row.day):
        bars[f"{row.day:%b %Y}" if by_month else str(row.day.year)][
            row.corrected_emotion or strongest(row.scores)
        ] += 1
    return [Bar(*bar) for bar in bars.items()]


def clearest_face(db: sa.Connection, person: str, audience: Audience) -> tuple[Row, Face] | None:
    rows = db.execute(
        _sample(person, audience, *items.c, faces.c.face, faces.c.confirmed).limit(AVATAR_TRIES)
    )
    seen = [(row, Face.model_validate(row.face)) for row in rows]
    return max(seen, key=lambda pair: (pair[0].confirmed, pair[1].frontal * pair[1].sharpness), default=None)


def close_calls(db: sa.Connection, audience: Audience, limit: int) -> Sequence[Row]:
    """Rows of (item, position, ask, day). None asks about a hidden person."""
    found = sa.select(faces.c.item, faces.c.position, faces.c.ask, items.c.day).join(items)
    found = found.where(faces.c.ask.is_not(None), visible(audience)).order_by(faces.c.item)
    known = {person.id for person in shown(db)}
    return [row for row in db.execute(found.limit(SAMPLE)).all() if known.issuperset(row.ask)][:limit]


def _sample(person: str, audience: Audience, *columns: sa.ColumnElement[Any]) -> sa.Select[*tuple[Any, ...]]:
    found = (
        sa.select(*columns).select_from(faces).join(items).where(faces.c.person == person, visible(audience))
    )
    return found.order_by(faces.c.item).limit(SAMPLE)
