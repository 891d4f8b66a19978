"""One day: its page, all of its pictures, runners-up for a pick, and the blind comparison."""

from datetime import date

import sqlalchemy as sa
from fastapi import APIRouter, HTTPException, Request, Response

from fondly.api.context import Anyone, Member, Wired, own_account
from fondly.api.pages.rendering import render
from fondly.api.reads import listing, lookup, overview
from fondly.api.reads.comparison import line_up
from fondly.api.values import Id
from fondly.catalogue import media
from fondly.catalogue.computed import days, items, picks
from fondly.catalogue.entered import method_ratings
from fondly.catalogue.visibility import marked, visible
from fondly.diary.candidates import gather
from fondly.diary.page import Entry, Page
from fondly.diary.pages import read_pages
from fondly.diary.span import Span

RUNNERS_UP = 24

router = APIRouter(prefix="/day/{day}")


@router.get("")
def page(day: date, request: Request, ports: Wired, caller: Anyone) -> Response:
    audience = caller.audience
    with ports.catalogue.read() as db:
        found = read_pages(db, Span(day, day), audience=audience)
        if not found and caller.role == "viewer":
            raise HTTPException(404, "There is no such day.")
        if not found:
            lookup.one(db, overview.lived(audience).where(days.c.day == day), "day")
        shown = found[0] if found else Page(day, (), None, (), 0)
        ids = [entry.media.row.id for entry in shown.pictures]
        pinned = set(db.scalars(sa.select(items.c.id).where(items.c.id.in_(ids), marked("pinned"))))
        earlier, later = (overview.nearest(db, audience, day, later=way) for way in (False, True))
    return render(request, "day", page=shown, pinned=pinned, earlier=earlier, later=later, week=_week(day))


def _week(day: date) -> str:
    monday = day.toordinal() - day.weekday()
    return f"{date.fromordinal(monday)}..{date.fromordinal(min(monday + 6, date.max.toordinal()))}"


@router.get("/all")
def whole_day(day: date, request: Request, ports: Wired, caller: Member, after: Id | None = None) -> Response:
    a_tile = media.leads_its_moment() | (items.c.kind == "video")
    with ports.catalogue.read() as db:
        lookup.open_day(db, day)
        where = (items.c.day == day, a_tile, visible(caller.audience))
        found = listing.page_of(db, *where, after=after, oldest_first=True)
        picked = set(db.scalars(sa.select(picks.c.item).where(picks.c.day == day)))
        posters = listing.posters(db, found.rows, caller.audience)
    return render(request, "whole_day", day=day, listing=found, picked=picked, posters=posters)


@router.get("/swap/{item}")
def runners_up(day: date, item: Id, request: Request, ports: Wired, caller: Member) -> Response:
    with ports.catalogue.read() as db:
        old = lookup.pickable(db, item)
        picked = {entry.media.row.id for page in read_pages(db, Span(day, day)) for entry in page.pictures}
        pool = gather(db, items.c.day == day)
    others = sorted((c for c in pool.candidates if c.id not in picked), key=lambda c: -c.merit.value)
    entries = [Entry(pool.media[c.id], c.merit.reasons, c.merit.value) for c in others[:RUNNERS_UP]]
    return render(request, "swap", day=day, old=old, entries=entries)


@router.get("/compare")
def compare(day: date, request: Request, ports: Wired, caller: Member) -> Response:
    rater = own_account(caller)
    with ports.catalogue.read() as db:
        lookup.open_day(db, day)
        lined_up = line_up(db, day, rater)
        given = {
            row.method: row.stars
            for row in db.execute(method_ratings.select().filter_by(day=day, rater=rater))
        }
    return render(request, "compare", day=day, line_up=lined_up, given=given)
