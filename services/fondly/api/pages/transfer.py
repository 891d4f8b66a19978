"""The pages for getting pictures in and the diary out."""

from fastapi import APIRouter, Request, Response

from fondly.accounts import credentials
from fondly.api.context import Member, Wired, link
from fondly.api.pages.rendering import render
from fondly.api.reads import persons
from fondly.api.values import Id, Text

router = APIRouter()


@router.get("/upload")
def upload(request: Request, ports: Wired, caller: Member) -> Response:
    with ports.catalogue.read() as db:
        keys = (
            credentials.listed(db, *credentials.INBOX_KEYS, account=caller.account) if caller.account else []
        )
    return render(request, "upload", keys=keys, inbox=link(request, "/dav/"))


@router.get("/export")
def export(
    request: Request,
    ports: Wired,
    caller: Member,
    when: Text = "",
    person: Id | None = None,
    summary: bool = False,
) -> Response:
    with ports.catalogue.read() as db:
        return render(
            request, "export", when=when, person=person, summary=summary, everyone=persons.shown(db)
        )
