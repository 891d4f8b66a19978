"""The people in the pictures, and what members say about a face."""

import datetime
import shutil
import tempfile
from pathlib import Path
from typing import Any

from fastapi import APIRouter, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, ValidationError
from starlette.datastructures import UploadFile

from fondly.api.context import Apart, Member, Wired
from fondly.api.reads import lookup
from fondly.api.routes.uploads import BINARY
from fondly.api.values import Id, Line
from fondly.people import members
from fondly.wiring import Ports

MOST_PHOTOS, MOST_BYTES = 20, 500 << 20  # in one registration

router = APIRouter(prefix="/people", tags=["people"])
registering = APIRouter(prefix="/people", tags=["people"], max_body_size=MOST_BYTES)


class Person(BaseModel):
    id: str
    name: str
    born: datetime.date | None
    hidden: bool


class Pictured(Person):
    pictures: int


class Registered(Person):
    remarks: list[str] = Field(description="About the photos that were not used.")


class Details(BaseModel):
    name: Line
    born: datetime.date | None = None


class Change(BaseModel):
    """Only the fields that are sent change."""

    name: Line | None = None
    born: datetime.date | None = None
    hidden: bool | None = Field(None, description="Never show a picture or video that they are in.")


class Merge(BaseModel):
    into: Id


_FORM: dict[str, Any] = Details.model_json_schema()
_FORM["properties"]["photos"] = {"type": "array", "items": BINARY}


@router.get("")
def list_people(ports: Wired, caller: Member, hidden: bool = False) -> list[Pictured]:
    with ports.catalogue.read() as db:
        return [
            Pictured(**row._asdict()) for row in members.everyone(db, caller.audience) if row.hidden == hidden
        ]


@registering.post(
    "",
    status_code=201,
    openapi_extra={"requestBody": {"content": {"multipart/form-data": {"schema": _FORM}}}},
)
async def register(request: Request, ports: Wired, apart: Apart) -> Registered:
    """Registers someone from photos of their face, or adds photos to someone already known."""
    # The form is read here and not by FastAPI, which would take a stranger's files before asking who it is.
    async with request.form(max_files=MOST_PHOTOS) as form:
        try:
            details = Details.model_validate({name: form.get(name) or None for name in Details.model_fields})
        except ValidationError as error:
            raise RequestValidationError(error.errors()) from None
        sent = [part for part in form.getlist("photos") if isinstance(part, UploadFile) and part.size]
        if not sent:
            raise HTTPException(422, "Add at least one photo of their face.")
        with tempfile.TemporaryDirectory() as folder:
            photos = await run_in_threadpool(_save, sent, Path(folder))
            job = ("fondly.api.decoding:register_from", details.name, photos, details.born)
            remarks = await apart.run(*job, seconds=600)
    return await run_in_threadpool(_registered, ports, details.name, remarks)


def _save(sent: list[UploadFile], folder: Path) -> list[tuple[str, Path]]:
    photos = [(part.filename or "photo", folder / str(number)) for number, part in enumerate(sent)]
    for part, (_, path) in zip(sent, photos, strict=True):
        with path.open("wb") as file:
            shutil.copyfileobj(part.file, file)
    return photos


def _registered(ports: Ports, name: str, remarks: list[str]) -> Registered:
    with ports.catalogue.read() as db:
        return Registered(**members.require(db, name)._asdict(), remarks=remarks)


@router.patch("/{person}")
def change(person: Id, change: Change, ports: Wired) -> Person:
    with ports.catalogue.write() as db:
        before = lookup.person(db, person, hidden_too=True)
        if change.name and change.name != before.name:
            members.rename(db, person, change.name)
        if "born" in change.model_fields_set and change.born != before.born:
            members.set_born(db, person, change.born)
        if change.hidden is not None:
            members.set_hidden(db, person, change.hidden)
        return Person(**lookup.person(db, person, hidden_too=True)._asdict())


@router.post("/{person}/merge", status_code=204)
def merge(person: Id, merge: Merge, ports: Wired) -> None:
    with ports.catalogue.write() as db:
        for each in (person, merge.into):
            lookup.person(db, each, hidden_too=True)
        members.merge(db, person, merge.into)


@router.delete("/{person}", status_code=204)
def forget(person: Id, ports: Wired) -> None:
    """Removes their name, portraits and embeddings. The pictures stay."""
    with ports.catalogue.write() as db:
        lookup.person(db, person, hidden_too=True)
        members.forget(db, person)
