"""Watched folders. They are paths on the server, so they are an admin's to choose."""

import os
from pathlib import Path

from fastapi import APIRouter
from pydantic import BaseModel, Field

from fondly.api.context import Wired
from fondly.api.reads import lookup
from fondly.api.routes.accounts import find_account
from fondly.api.routes.videos import Created
from fondly.api.values import Id, Line
from fondly.catalogue.entered import sources
from fondly.errors import FondlyError
from fondly.intake import watching
from fondly.intake.records import displayable

router = APIRouter(prefix="/folders", tags=["folders"])


class Folder(BaseModel):
    path: Line = Field(description="A whole path, on the machine that runs the api service.")
    exclude: list[Line] = Field([], max_length=100, description="Names or paths, such as `Work/*`.")
    private_to: Id | None = Field(None, description="The one account that sees its pictures.")


class Watched(BaseModel):
    id: str
    path: str
    exclude: list[str]
    private_to: str | None


@router.get("")
def list_folders(ports: Wired) -> list[Watched]:
    with ports.catalogue.read() as db:
        return [
            Watched(
                id=row.id, path=displayable(str(path)), exclude=row.exclude or [], private_to=row.private_to
            )
            for path, row in watching.watched(db)
        ]


@router.post("", status_code=201)
def watch(folder: Folder, ports: Wired) -> Created:
    """Adds the folder, or replaces its exclusions and privacy."""
    if not Path(folder.path).is_absolute() or not os.path.isdir(folder.path):  # noqa: PTH112 (it never raises)
        raise FondlyError("There is no such folder on the server. Give its whole path.")
    with ports.catalogue.write() as db:
        if folder.private_to:
            find_account(db, folder.private_to)
        return Created(id=watching.watch(db, Path(folder.path), folder.exclude, folder.private_to))


@router.delete("/{folder}", status_code=204)
def unwatch(folder: Id, ports: Wired) -> None:
    """What was imported from it stays."""
    with ports.catalogue.write() as db:
        lookup.one(db, sources.delete().filter_by(id=folder).returning(sources.c.id), "folder")
