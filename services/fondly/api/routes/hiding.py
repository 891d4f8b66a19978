"""Never showing a picture or a period, deleting, and undoing both."""

from datetime import date

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from fondly.api import renditions
from fondly.api.context import Member, Wired
from fondly.api.reads import lookup
from fondly.api.values import Id
from fondly.diary.span import Span
from fondly.edits import deleting, marking

router = APIRouter(tags=["hiding"])


class Period(BaseModel):
    first: date
    last: date


class Deleted(BaseModel):
    trashed: bool = Field(description="True if it waits in the trash, as ours may be the only copy.")


@router.put("/hidden/media/{item}", status_code=204)
def hide(item: Id, ports: Wired, caller: Member) -> None:
    with ports.catalogue.write() as db:
        lookup.item(db, item, caller.audience)
        marking.set_mark(db, item, "hidden", True)


@router.delete("/hidden/media/{item}", status_code=204)
def show_again(item: Id, ports: Wired, caller: Member) -> None:
    with ports.catalogue.write() as db:
        lookup.put_away(db, item, caller.audience, "hidden")
        marking.set_mark(db, item, "hidden", False)


@router.get("/hidden/media/{item}", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}})
def glimpse(item: Id, request: Request, ports: Wired, caller: Member) -> Response:
    """A thumbnail of what is hidden or in the trash, to decide whether to bring it back."""
    with ports.catalogue.read() as db:
        row = lookup.put_away(db, item, caller.audience, "hidden", "trashed")
    return renditions.picture(request, ports, row, "small")


@router.put("/hidden/periods", status_code=204)
@router.delete("/hidden/periods", status_code=204)
def hide_period(period: Period, request: Request, ports: Wired) -> None:
    with ports.catalogue.write() as db:
        marking.set_period_hidden(db, Span.parse(f"{period.first}..{period.last}"), request.method == "PUT")


@router.delete("/media/{item}")
def delete(item: Id, ports: Wired, caller: Member) -> Deleted:
    """Removes Fondly's copies of the whole moment, and never a file in your own folder."""
    with ports.catalogue.read() as db:
        lookup.item(db, item, caller.audience)
    return Deleted(trashed=deleting.delete(ports.catalogue, ports.store, item))


@router.post("/trash/{item}/restore", status_code=204)
def restore(item: Id, ports: Wired, caller: Member) -> None:
    with ports.catalogue.write() as db:
        lookup.put_away(db, item, caller.audience, "trashed")
        deleting.restore(db, item)


@router.delete("/trash/{item}", status_code=204)
def delete_for_good(item: Id, ports: Wired, caller: Member) -> None:
    with ports.catalogue.read() as db:
        lookup.put_away(db, item, caller.audience, "trashed")
    deleting.purge(ports.catalogue, ports.store, item)
