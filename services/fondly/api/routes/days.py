"""The diary: reading days, and working on one."""

from datetime import date
from typing import Annotated, Any

import sqlalchemy as sa
from fastapi import APIRouter, Depends, HTTPException, Query, Request
from pydantic import BaseModel, Field

from fondly.api.context import Member, Wired, own_account
from fondly.api.reads import lookup
from fondly.api.reads.comparison import line_up
from fondly.api.values import Id, Method, Text, When
from fondly.catalogue.computed import days
from fondly.catalogue.database import upsert
from fondly.catalogue.entered import method_ratings
from fondly.diary.pages import Question, read_pages
from fondly.diary.span import Span
from fondly.edits import writing

MOST_DAYS = 100  # in one answer

router = APIRouter(prefix="/days", tags=["days"])


class Days(BaseModel):
    items: list[dict[str, Any]] = Field(description="With the fields of `fondly diary --json`, oldest first.")
    next: str | None = Field(description="Pass it as `when` for the rest.")


class Words(BaseModel):
    title: Text | None = Field(None, max_length=writing.LONGEST_TITLE)
    note: Text | None = Field(None, max_length=writing.LONGEST_NOTE)


class Swap(BaseModel):
    old: Id
    new: Id | None = Field(None, description="Leave it out to take the pick off with no replacement.")


class Verdicts(BaseModel):
    stars: list[Annotated[int, Field(ge=1, le=5)]] = Field(description="For each set, in the order shown.")
    shown: Id = Field(description="From the comparison's page. It tells whether the sets have changed since.")


async def _question(
    person: Id | None = None,
    count: Annotated[int | None, Query(ge=1, le=1000)] = None,
    method: Method = "best",
    summary: Annotated[bool, Query(description="Picks once over the whole span.")] = False,
) -> Question:
    return Question(person, count, method, summary)


Asked = Annotated[Question, Depends(_question)]


@router.get("")
def list_days(ports: Wired, caller: Member, span: When, question: Asked) -> Days:
    beyond = sa.select(days.c.day).where(days.c.day.between(*span)).order_by(days.c.day)
    rest = None
    with ports.catalogue.read() as db:
        edge = db.scalars(beyond.offset(MOST_DAYS - 1).limit(2)).all()
        if len(edge) == 2 and not question.summary:
            span, rest = Span(span.first, edge[0]), f"{edge[1]}..{span.last}"
        return Days(
            items=[page.as_json() for page in read_pages(db, span, question, caller.audience)], next=rest
        )


@router.get("/{day}")
def read_day(day: date, ports: Wired, caller: Member, question: Asked) -> dict[str, Any]:
    with ports.catalogue.read() as db:
        for page in read_pages(db, Span(day, day), question, caller.audience):
            return page.as_json() | {"shared": page.shared}
    raise HTTPException(404, "The diary has nothing for that day.")


@router.put("/{day}/words", status_code=204)
def write(day: date, words: Words, ports: Wired) -> None:
    """Sets the title and the note. From then on the day's picks stay put."""
    with ports.catalogue.write() as db:
        lookup.open_day(db, day)
        writing.write(db, day, title=words.title, note=words.note)


@router.put("/{day}/shared", status_code=204)
@router.delete("/{day}/shared", status_code=204)
def share(day: date, request: Request, ports: Wired) -> None:
    """Viewers see the picks, title and note of shared days."""
    with ports.catalogue.write() as db:
        lookup.open_day(db, day)
        writing.share(db, day, request.method == "PUT")


@router.post("/{day}/swap", status_code=204)
def swap(day: date, swap: Swap, ports: Wired) -> None:
    with ports.catalogue.write() as db:
        if any(lookup.pickable(db, item).day != day for item in (swap.old, swap.new) if item):
            raise HTTPException(404, "That picture is not of this day.")
        writing.swap(db, swap.old, swap.new)


@router.post("/{day}/choose-again", status_code=204)
def choose_again(day: date, ports: Wired) -> None:
    """Lets Fondly pick afresh around the pins."""
    with ports.catalogue.write() as db:
        lookup.open_day(db, day)
        writing.choose_again(db, day)


@router.put("/{day}/comparison", status_code=204)
def rate_methods(day: date, verdicts: Verdicts, ports: Wired, caller: Member) -> None:
    """Stores a member's blind ratings of what each selection method picked."""
    rater = own_account(caller)
    with ports.catalogue.read() as db:
        lined_up = line_up(db, day, rater)
    if verdicts.shown != lined_up.signature or len(verdicts.stars) != len(lined_up.sets):
        raise HTTPException(409, "The day has changed since these sets were shown. Load the page again.")
    with ports.catalogue.write() as db:
        for shown, stars in zip(lined_up.sets, verdicts.stars, strict=True):
            for method in shown.methods:
                upsert(db, method_ratings, {"day": day, "rater": rater, "method": method, "stars": stars})
