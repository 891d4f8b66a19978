"""Photos, videos and stills: their status, and what members say about one."""

import datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from fondly.api import renditions
from fondly.api.context import Member, Wired, own_account
from fondly.api.reads import listing, lookup, persons
from fondly.api.values import Id, When
from fondly.catalogue import media
from fondly.catalogue.computed import items
from fondly.catalogue.visibility import visible
from fondly.edits import marking, writing

FIRST_PHOTOGRAPH, FAR_FUTURE = datetime.date(1826, 1, 1), datetime.date(2200, 1, 1)

router = APIRouter(prefix="/media", tags=["media"])


class MediaPage(BaseModel):
    items: list[dict[str, Any]] = Field(description="With the fields of `fondly media --json`.")
    next: str | None = Field(description="Pass it as `after` for the rest.")


class Rating(BaseModel):
    stars: int = Field(ge=1, le=5)


class Dating(BaseModel):
    date: datetime.date = Field(ge=FIRST_PHOTOGRAPH, lt=FAR_FUTURE)
    time: datetime.time | None = Field(None, description="The wall clock. Leave it out if unknown.")


@router.get("")
def list_media(
    ports: Wired,
    caller: Member,
    span: When,
    status: Literal["pending", "done", "failed"] | None = None,
    kind: Literal["photo", "video", "still"] | None = None,
    person: Id | None = None,
    after: Id | None = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
) -> MediaPage:
    """Newest first. A file that could not even be identified is under `/api/failures`."""
    where = [items.c[name] == value for name, value in (("status", status), ("kind", kind)) if value]
    with ports.catalogue.read() as db:
        where += [persons.showing(db, person)] if person else []
        found = listing.page_of(
            db, *where, items.c.day.between(*span), visible(caller.audience), after=after, limit=limit
        )
        return MediaPage(items=[each.as_json() for each in media.with_faces(db, found.rows)], next=found.next)


@router.get("/{item}")
def read_media(item: Id, ports: Wired, caller: Member) -> dict[str, Any]:
    with ports.catalogue.read() as db:
        return media.with_faces(db, [lookup.item(db, item, caller.audience)])[0].as_json()


@router.get("/{item}/picture", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}})
def read_picture(
    item: Id, request: Request, ports: Wired, caller: Member, size: renditions.Size = "large"
) -> Response:
    """An upright sRGB JPEG of a photo or still, with no metadata."""
    with ports.catalogue.read() as db:
        row = lookup.item(db, item, caller.audience)
    return renditions.picture(request, ports, row, size)


@router.put("/{item}/pin", status_code=204)
@router.delete("/{item}/pin", status_code=204)
def pin(item: Id, request: Request, ports: Wired, caller: Member) -> None:
    """A pinned picture is always on its day's page."""
    with ports.catalogue.write() as db:
        lookup.pickable(db, item)
        writing.pin(db, item, request.method == "PUT")


@router.put("/{item}/rating", status_code=204)
def rate(item: Id, rating: Rating, ports: Wired, caller: Member) -> None:
    with ports.catalogue.write() as db:
        lookup.item(db, item, caller.audience)
        marking.rate(db, item, own_account(caller), rating.stars)


@router.put("/{item}/date", status_code=204)
def correct_date(item: Id, dating: Dating, ports: Wired, caller: Member) -> None:
    taken = dating.date
    if dating.time is not None:
        taken = datetime.datetime.combine(taken, dating.time, tzinfo=None)
    with ports.catalogue.write() as db:
        lookup.item(db, item, caller.audience)
        marking.correct_date(db, item, taken)


@router.delete("/{item}/date", status_code=204)
def uncorrect_date(item: Id, ports: Wired, caller: Member) -> None:
    """Goes back to the date that the file gives."""
    with ports.catalogue.write() as db:
        lookup.item(db, item, caller.audience)
        marking.correct_date(db, item, None)
