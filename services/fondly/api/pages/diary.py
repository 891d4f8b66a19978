"""The feed of days, the calendars and recaps."""

import calendar
from datetime import date, datetime
from typing import Annotated

import sqlalchemy as sa
from fastapi import APIRouter, Path, Request, Response
from fastapi.responses import RedirectResponse

from fondly.api.context import Anyone, Member, Wired
from fondly.api.pages.rendering import render
from fondly.api.reads import lookup, overview
from fondly.api.values import Id, Text
from fondly.catalogue import ledger
from fondly.catalogue.computed import days
from fondly.diary.pages import Question, read_pages
from fondly.diary.span import Span

DAYS_A_PAGE = 25  # one large card, and rows of two or three

Year = Annotated[int, Path(ge=1, le=9999)]

router = APIRouter()


@router.get("/")
def feed(request: Request, ports: Wired, caller: Anyone, before: date | None = None) -> Response:
    today = datetime.now(ports.settings.timezone).date()
    with ports.catalogue.read() as db:
        found = overview.glances(
            db,
            caller.audience,
            (days.c.day < (before or date.max)) & overview.WORTH_A_CARD,
            limit=DAYS_A_PAGE + 1,
        )
        memories = [] if before else overview.same_day_before(db, caller.audience, today)
        busy = caller.role != "viewer" and not (ledger.is_empty(db) and _all_settled(db))
    shown, more = found[:DAYS_A_PAGE], len(found) > DAYS_A_PAGE
    return render(request, "feed", glances=shown, more=more, memories=memories, today=today, busy=busy)


def _all_settled(db: sa.Connection) -> bool:
    return not db.scalar(sa.select(sa.exists().where(days.c.changed_at.is_not(None))))


@router.get("/calendar")
def latest_month(ports: Wired, caller: Anyone) -> Response:
    with ports.catalogue.read() as db:
        day = overview.nearest(db, caller.audience, date.max, later=False)
    day = day or datetime.now(ports.settings.timezone).date()
    return RedirectResponse(f"/calendar/{day.year}/{day.month}", 303)


@router.get("/calendar/{year}")
def year(year: Year, request: Request, ports: Wired, caller: Anyone) -> Response:
    months = {date(year, month, 1): calendar.monthcalendar(year, month) for month in range(1, 13)}
    return _calendar(request, ports, caller, "year", Span.parse(f"{year:04}"), months=months)


@router.get("/calendar/{year}/{month}")
def month(
    year: Year, month: Annotated[int, Path(ge=1, le=12)], request: Request, ports: Wired, caller: Anyone
) -> Response:
    span = Span.parse(f"{year:04}-{month}")
    return _calendar(request, ports, caller, "month", span, weeks=calendar.monthcalendar(year, month))


def _calendar(
    request: Request, ports: Wired, caller: Anyone, template: str, span: Span, **grid: object
) -> Response:
    with ports.catalogue.read() as db:
        found = overview.glances(db, caller.audience, days.c.day.between(*span), pictures=template == "month")
        earlier = overview.nearest(db, caller.audience, span.first, later=False)
        later = overview.nearest(db, caller.audience, span.last, later=True)
    glances = {glance.day: glance for glance in reversed(found)}
    return render(
        request, template, status=200, span=span, glances=glances, earlier=earlier, later=later, **grid
    )


@router.get("/recap")
def recap(
    request: Request, ports: Wired, caller: Member, when: Text = "", person: Id | None = None
) -> Response:
    span = Span.parse(when)
    with ports.catalogue.read() as db:
        who = lookup.person(db, person) if person else None
        pages = read_pages(db, span, Question(person=person, summary=True), caller.audience)
    entries = [entry for page in pages for entry in page.pictures]
    return render(request, "recap", entries=entries, who=who, when=when, title=_span_title(span))


def _span_title(span: Span) -> str:
    first, last = span
    if span == Span():
        return "All the years"
    if span == Span.parse(f"{first.year:04}"):
        return str(first.year)
    if span == Span.parse(f"{first.year:04}-{first.month}"):
        return f"{first:%B %Y}"
    return f"{first.day} {first:%B} to {last.day} {last:%B %Y}"
