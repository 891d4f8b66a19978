"""Reading the diary. A settled day's picks are stored; any other question is worked out when asked."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date

import sqlalchemy as sa

from fondly.catalogue import media
from fondly.catalogue.columns import Row
from fondly.catalogue.computed import days, items, picks
from fondly.catalogue.entered import pages, people
from fondly.catalogue.visibility import HOUSEHOLD, Audience, day_is_hidden
from fondly.diary.candidates import Pool, gather
from fondly.diary.page import Entry, Page
from fondly.diary.settling import choose
from fondly.diary.span import Span
from fondly.diary.special import special_days
from fondly.ranking import best, redes
from fondly.ranking.candidate import Pick
from fondly.ranking.character import Character, describe

SUMMARY_MOST = 24  # pictures in a recap, unless a count is asked for
SHORTLIST = 1000  # pictures that a recap weighs at most

Condition = sa.ColumnElement[bool]
Entries = dict[date, list[Entry]]


@dataclass(frozen=True)
class Question:
    person: str | None = None  # an id
    count: int | None = None
    method: str = "best"
    summary: bool = False  # picks once over the whole span


USUAL = Question()


def read_pages(
    db: sa.Connection, span: Span, question: Question = USUAL, audience: Audience = HOUSEHOLD
) -> list[Page]:
    """The days that have picks or something written, oldest first. Viewers get only the usual picks."""
    in_span = sa.select(days).where(days.c.day.between(*span), ~day_is_hidden(days.c.day))
    known = {row.day: row for row in db.execute(in_span)}
    characters = {day: Character(row.mood, row.moments, row.joy, row.crowd) for day, row in known.items()}
    written = {row.day: row for row in db.execute(sa.select(pages).where(pages.c.day.between(*span)))}
    stale = [day for day, row in known.items() if row.changed_at is not None]
    if audience.role == "viewer":
        entries = _stored(db, span, audience)
    elif question == USUAL:
        entries = _stored(db, span, HOUSEHOLD)
        for day in stale:
            chosen, characters[day], pool = choose(db, day)
            entries[day] = _entries(chosen, pool)[day]
    else:
        entries = _answer(db, span, question)
        characters |= {
            day: describe(gather(db, items.c.day == day).candidates) for day in stale if entries[day]
        }

    def has_words(day: date) -> bool:
        page = written.get(day)
        allowed = page and (page.shared if audience.role == "viewer" else question == USUAL)
        return bool(page and allowed and (page.title or page.note))

    shown = {day: characters[day] for day in sorted(known) if entries[day] or has_words(day)}
    special = special_days(db, shown)
    return [
        _with_words(Page(day, tuple(entries[day]), mood, tuple(special[day]), moments), written.get(day))
        for day, (mood, moments, *_) in shown.items()
    ]


def _with_words(page: Page, row: Row | None) -> Page:
    if row is None:
        return page
    return replace(page, title=row.title, note=row.note, shared=row.shared, kept=row.kept is not None)


def _stored(db: sa.Connection, span: Span, audience: Audience) -> Entries:
    in_span = sa.select(picks).where(picks.c.day.between(*span))
    stored = {row.item: row for row in db.execute(in_span)}
    entries: Entries = defaultdict(list)
    for picture in media.read(db, items.c.id.in_(in_span.with_only_columns(picks.c.item)), audience=audience):
        pick = stored[picture.row.id]
        entries[pick.day].append(Entry(picture, tuple(pick.reasons), pick.merit))
    return entries


def _answer(db: sa.Connection, span: Span, question: Question) -> Entries:
    where = [media.shows(question.person)] if question.person else []
    asked = people.c.id == question.person if question.person else sa.true()
    users = frozenset(db.scalars(sa.select(people.c.name).where(asked)))
    if question.summary:
        spans = [span]
        if question.method == "best":
            where += _shortlist(db, span, where, max(SHORTLIST, 4 * (question.count or 0)))
    else:
        lived = sa.select(items.c.day).where(items.c.day.between(*span), *where).distinct()
        spans = [Span(day, day) for day in db.scalars(lived).all()]
    entries: Entries = defaultdict(list)
    for part in spans:
        pool = gather(db, items.c.day.between(*part), *where)
        if question.method == "best":
            most = SUMMARY_MOST if question.summary else best.HANDFUL
            chosen = best.select(pool.candidates, question.count, most=most)
        else:
            chosen = redes.select(question.method, pool.candidates, users, question.count)
        entries |= _entries(chosen, pool)
    return entries


def _shortlist(db: sa.Connection, span: Span, where: list[Condition], most: int) -> list[Condition]:
    """A long recap draws on the best of the days' own picks, and on days that have not settled yet."""
    everything = sa.select(items.c.id).where(items.c.day.between(*span), *where)
    if db.scalar(everything.offset(most).limit(1)) is None:
        return []
    picked = everything.join(picks, picks.c.item == items.c.id)
    rank = sa.func.row_number().over(partition_by=picks.c.day, order_by=picks.c.merit.desc())
    unsettled = sa.select(days.c.day).where(days.c.changed_at.is_not(None), days.c.revision == 0)
    shortlist = db.scalars(picked.order_by(rank, picks.c.merit.desc()).limit(most)).all()
    return [items.c.id.in_([*shortlist, *db.scalars(everything.where(items.c.day.in_(unsettled)))])]


def _entries(chosen: list[Pick], pool: Pool) -> Entries:
    entries: Entries = defaultdict(list)
    for candidate, reasons in chosen:
        picture = pool.media[candidate.id]
        entries[picture.row.day].append(Entry(picture, reasons, candidate.merit.value))
    return entries
