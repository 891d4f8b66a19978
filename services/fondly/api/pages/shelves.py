"""What is kept out of the diary: hidden, in the trash, or private."""

import sqlalchemy as sa
from fastapi import APIRouter, Request, Response

from fondly.api.context import Member, Wired, own_account
from fondly.api.pages.rendering import render
from fondly.api.reads import listing
from fondly.api.values import Id
from fondly.catalogue.computed import items
from fondly.catalogue.entered import hidden_periods, marks, people
from fondly.catalogue.visibility import Audience, private_to, visible, within_reach
from fondly.edits.deleting import TRASH_SECONDS

router = APIRouter()


def _marked(db: sa.Connection, mark: str, audience: Audience, after: str | None) -> listing.Listing:
    """One row for each moment."""
    moments = sa.select(sa.func.min(items.c.id)).where(marks.c.item == items.c.id, marks.c.mark == mark)
    first_of_each = moments.where(within_reach(audience)).group_by(items.c.moment).correlate(None)
    return listing.page_of(db, items.c.id.in_(first_of_each), after=after)


@router.get("/hidden")
def hidden(request: Request, ports: Wired, caller: Member, after: Id | None = None) -> Response:
    with ports.catalogue.read() as db:
        return render(
            request,
            "hidden",
            listing=_marked(db, "hidden", caller.audience, after),
            people=db.execute(sa.select(people).where(people.c.hidden).order_by(people.c.name)).all(),
            periods=db.execute(sa.select(hidden_periods).order_by(hidden_periods.c.first)).all(),
        )


@router.get("/trash")
def trash(request: Request, ports: Wired, caller: Member, after: Id | None = None) -> Response:
    with ports.catalogue.read() as db:
        found = _marked(db, "trashed", caller.audience, after)
        waiting = marks.select().where(
            marks.c.mark == "trashed", marks.c.item.in_([r.id for r in found.rows])
        )
        goes_at = {mark.item: mark.at + TRASH_SECONDS for mark in db.execute(waiting)}
    return render(request, "trash", listing=found, goes_at=goes_at)


@router.get("/private")
def private(request: Request, ports: Wired, caller: Member, after: Id | None = None) -> Response:
    own = (private_to(own_account(caller)), items.c.kind != "still", visible(caller.audience))
    with ports.catalogue.read() as db:
        found = listing.page_of(db, *own, after=after)
        return render(
            request, "private", listing=found, posters=listing.posters(db, found.rows, caller.audience)
        )
