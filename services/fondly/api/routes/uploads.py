"""Taking files in, and following them until they are analysed."""

import uuid
from collections.abc import AsyncIterator
from typing import Annotated, BinaryIO

import anyio
from fastapi import APIRouter, HTTPException, Query, Request
from pydantic import BaseModel
from starlette.datastructures import UploadFile

from fondly.api.context import Member, Wired, own_account
from fondly.api.reads import arrivals
from fondly.api.streams import as_file
from fondly.api.values import Id, Line
from fondly.intake.uploads import add_upload
from fondly.wiring import Ports

UNLIMITED = 1 << 60  # bytes: intake has the real limits, which depend on the kind of file
BINARY = {"type": "string", "format": "binary"}
BODIES = {
    "application/octet-stream": {"schema": BINARY},
    "multipart/form-data": {"schema": {"type": "object", "properties": {"file": BINARY}}},
}

router = APIRouter(tags=["uploads"], max_body_size=UNLIMITED)


class Accepted(BaseModel):
    batch: str
    files: list[str]


class Progress(BaseModel):
    finished: bool
    files: list[arrivals.Arrival]


@router.post("/uploads", status_code=202, openapi_extra={"requestBody": {"content": BODIES}})
async def upload(
    request: Request,
    ports: Wired,
    caller: Member,
    name: Annotated[Line, Query(description="The file's name, which may hold its date.")] = "upload",
    modified: Annotated[float | None, Query(description="In Unix seconds.")] = None,
    batch: Annotated[Id | None, Query(description="Groups uploads, to follow them together.")] = None,
    private: bool = False,
) -> Accepted:
    """Send one file as the body, which is streamed to the store, or several as a form."""
    owner = own_account(caller) if private else caller.account
    accepted = Accepted(batch=batch or uuid.uuid4().hex, files=[])

    def take(name: str, stream: BinaryIO) -> None:
        accepted.files += take_upload(ports, name, stream, accepted.batch, owner, private, modified)

    # A thread of its own, since a slow phone would otherwise hold one of those that serve pages.
    alone = anyio.CapacityLimiter(1)
    if request.headers.get("content-type", "").startswith("multipart/form-data"):
        async with request.form() as form:
            for _, part in form.multi_items():
                if isinstance(part, UploadFile):
                    await anyio.to_thread.run_sync(take, part.filename or name, part.file, limiter=alone)
    else:
        chunks = request.stream()
        body = as_file(lambda: anyio.from_thread.run(_next_chunk, chunks))
        await anyio.to_thread.run_sync(take, name, body, limiter=alone)
    return accepted


def take_upload(
    ports: Ports,
    name: str,
    stream: BinaryIO,
    batch: str,
    owner: str | None,
    private: bool,
    modified: float | None,
) -> list[str]:
    return add_upload(
        name,
        stream,
        catalogue=ports.catalogue,
        store=ports.store,
        settings=ports.settings,
        batch=batch,
        owner=owner,
        private=private,
        modified=modified,
    )


async def _next_chunk(chunks: AsyncIterator[bytes]) -> bytes:
    return await anext(chunks, b"")


@router.get("/uploads/{batch}")
def progress(batch: Id, ports: Wired, caller: Member) -> Progress:
    with ports.catalogue.read() as db:
        files = arrivals.of_batch(db, batch, caller.audience)
    if not files:
        raise HTTPException(404, "There is no such upload.")
    return Progress(finished=all(file.status != "pending" for file in files), files=files)
