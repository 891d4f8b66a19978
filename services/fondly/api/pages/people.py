"""The people pages: everyone, one person, faces that recur, and faces too close to call."""

from fastapi import APIRouter, Request, Response

from fondly.api.context import Member, Wired
from fondly.api.pages.rendering import render
from fondly.api.reads import lookup, persons
from fondly.api.values import Id
from fondly.catalogue import media
from fondly.people.groups import unnamed_groups

MOST_GROUPS, FACES_OF_A_GROUP = 8, 12  # only faces that were shown get confirmed; matching finds the rest
MOST_QUESTIONS = 6

router = APIRouter(prefix="/people")


@router.get("")
def everyone(request: Request, ports: Wired, caller: Member) -> Response:
    with ports.catalogue.read() as db:
        asking = bool(persons.close_calls(db, caller.audience, 1))
        return render(request, "people", everyone=persons.shown(db), asking=asking)


@router.get("/suggestions")
def suggestions(request: Request, ports: Wired, caller: Member) -> Response:
    with ports.catalogue.read() as db:
        groups = unnamed_groups(db, ports.settings, caller.audience)[:MOST_GROUPS]
        return render(
            request, "suggestions", groups=groups, most=FACES_OF_A_GROUP, everyone=persons.shown(db)
        )


@router.get("/questions")
def questions(request: Request, ports: Wired, caller: Member) -> Response:
    with ports.catalogue.read() as db:
        names = {person.id: person.name for person in persons.shown(db)}
        return render(
            request, "questions", calls=persons.close_calls(db, caller.audience, MOST_QUESTIONS), names=names
        )


@router.get("/{person}")
def person(person: Id, request: Request, ports: Wired, caller: Member, after: Id | None = None) -> Response:
    with ports.catalogue.read() as db:
        who = lookup.person(db, person)
        found = persons.pictures(db, person, caller.audience, after)
        seen = [
            (m.row, face)
            for m in media.with_faces(db, found.rows)
            for face in m.faces
            if face.person == person
        ]
        bars = [] if after else persons.expressions(db, person, caller.audience)
        return render(
            request, "person", who=who, seen=seen, next=found.next, bars=bars, everyone=persons.shown(db)
        )
