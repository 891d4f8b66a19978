"""What members say about faces. Confirming, splitting and naming a group are all "these are that person"."""

from typing import Annotated

import sqlalchemy as sa
from fastapi import APIRouter
from pydantic import BaseModel, Field, StringConstraints

from fondly.accounts.credentials import Holder
from fondly.api.context import Member, Wired
from fondly.api.reads import lookup
from fondly.api.values import Expression, Id, Line
from fondly.people import corrections, members
from fondly.wiring import Ports

FaceId = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}-[0-9]{1,4}$")]

router = APIRouter(prefix="/faces", tags=["people"])


class Faces(BaseModel):
    faces: list[FaceId] = Field(
        min_length=1, max_length=200, description="Each is `MEDIA_ID-N`, for the Nth of its `faces`, from 0."
    )


class Naming(Faces):
    name: Line = Field(description="A new name adds a person.")


class Rejection(Faces):
    people: list[Id] = Field(min_length=1, max_length=10)


class Reading(Faces):
    expression: Expression


@router.post("/name", status_code=204)
def name(naming: Naming, ports: Wired, caller: Member) -> None:
    with ports.catalogue.write() as db:
        _say(db, ports, caller, naming, "is", members.ensure(db, naming.name))


@router.post("/reject", status_code=204)
def reject(rejection: Rejection, ports: Wired, caller: Member) -> None:
    """These faces are none of those people, and will never be matched to them again."""
    with ports.catalogue.write() as db:
        for person in rejection.people:
            _say(db, ports, caller, rejection, "is_not", lookup.person(db, person, hidden_too=True).id)


@router.post("/expression", status_code=204)
def correct_expression(reading: Reading, ports: Wired, caller: Member) -> None:
    with ports.catalogue.write() as db:
        _say(db, ports, caller, reading, "expression", reading.expression)


def _say(
    db: sa.Connection, ports: Ports, caller: Holder, about: Faces, verdict: corrections.Verdict, value: str
) -> None:
    faces = [face.split("-") for face in about.faces]
    for item, _ in faces:  # all first: naming a hidden person hides the picture
        lookup.item(db, item, caller.audience)
    corrections.correct(
        db, ports.settings, [(item, int(position)) for item, position in faces], verdict, value
    )
