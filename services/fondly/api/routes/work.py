"""Running the pipeline: queues, pauses, failures, reprocessing and model versions."""

from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Path, Query, Request
from pydantic import BaseModel, Field

from fondly.api.context import Admin, Wired
from fondly.api.reads.queues import Queues, read_queues
from fondly.api.values import Id
from fondly.catalogue import failures, pauses
from fondly.flow import BY_NAME

Offset = Annotated[int, Query(ge=0)]

router = APIRouter(tags=["work"])


class Failure(BaseModel):
    id: str
    path: str
    code: str | None
    reason: str | None


class Failures(BaseModel):
    total: int
    items: list[Failure]


class Retry(BaseModel):
    ids: list[Id] | None = Field(None, max_length=1000, description="Leave it out to retry every failure.")


class Reprocess(BaseModel):
    which: Literal["missing", "all"]


class Queued(BaseModel):
    queued: int


@router.get("/queues")
def queues(ports: Wired) -> Queues:
    return read_queues(ports)


@router.put("/queues/{stage}/paused", status_code=204)
@router.delete("/queues/{stage}/paused", status_code=204)
def pause(stage: Annotated[str, Path(examples=list(BY_NAME))], request: Request, ports: Wired) -> None:
    """A paused stage finishes what it holds and takes no more."""
    if stage not in BY_NAME:
        raise HTTPException(404, f"The stages are: {', '.join(BY_NAME)}.")
    with ports.catalogue.write() as db:
        pauses.set_paused(db, stage, request.method == "PUT")


@router.get("/failures")
def list_failures(
    ports: Wired,
    caller: Admin,
    offset: Offset = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
) -> Failures:
    """Files that were set aside, the bus's dead letters among them."""
    with ports.catalogue.read() as db:
        rows = failures.listed(db, caller.audience)
    return Failures(
        total=len(rows), items=[Failure(**row._asdict()) for row in rows[offset : offset + limit]]
    )


@router.post("/failures/retry", status_code=202)
def retry(ports: Wired, retry: Retry | None = None) -> Queued:
    with ports.catalogue.write() as db:
        return Queued(queued=failures.retry(db, retry.ids if retry else None))


@router.post("/reprocess", status_code=202)
def reprocess(reprocess: Reprocess, ports: Wired) -> Queued:
    """What people entered stays, and old results show until the new ones are in."""
    with ports.catalogue.write() as db:
        return Queued(queued=failures.reprocess(db, everything=reprocess.which == "all"))


@router.get("/models")
def models(ports: Wired) -> dict[str, dict[str, int]]:
    """For each role, how many results each model made."""
    with ports.catalogue.read() as db:
        return failures.model_versions(db)
