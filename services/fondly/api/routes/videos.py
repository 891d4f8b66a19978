"""A video's highlights and timeline, saving a frame, and marking spans for training."""

import json
import uuid
from typing import Any, Literal

import sqlalchemy as sa
from fastapi import APIRouter, HTTPException
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from fondly import keys
from fondly.api.context import Apart, Member, Wired
from fondly.api.reads import lookup
from fondly.api.values import Id
from fondly.catalogue import media
from fondly.catalogue.columns import Row
from fondly.catalogue.computed import items
from fondly.catalogue.entered import spans
from fondly.catalogue.visibility import Audience
from fondly.wiring import Ports

router = APIRouter(prefix="/media/{item}", tags=["videos"])


class Highlight(BaseModel):
    id: str
    time: float = Field(description="Seconds from the video's start.")
    score: float
    partying: float
    interest: float
    reasons: list[str]


class Frame(BaseModel):
    time: float = Field(ge=0, allow_inf_nan=False)


class Marked(BaseModel):
    kind: Literal["partying", "interested"]
    start: float = Field(ge=0, allow_inf_nan=False)
    end: float = Field(gt=0, allow_inf_nan=False)


class Created(BaseModel):
    id: str


def find_video(ports: Ports, item: str, audience: Audience) -> Row:
    with ports.catalogue.read() as db:
        return lookup.video(db, item, audience)


@router.get("/highlights")
def highlights(item: Id, ports: Wired, caller: Member) -> list[Highlight]:
    with ports.catalogue.read() as db:
        lookup.video(db, item, caller.audience)
        stills = [still.row for still in media.read(db, items.c.video == item, audience=caller.audience)]
    return [
        Highlight(id=row.id, time=row.seconds, **row.highlight)
        for row in sorted(stills, key=lambda row: row.seconds)
    ]


@router.get("/timeline")
def timeline(item: Id, ports: Wired, caller: Member) -> Any:
    """The lists `partying`, `interest` and `score`, with one value a second."""
    find_video(ports, item, caller.audience)
    return json.loads(ports.store.get(keys.timeline(item)))


@router.post("/frames", status_code=201)
async def save_frame(item: Id, frame: Frame, ports: Wired, caller: Member, apart: Apart) -> Created:
    """Keeps the frame, at full size, as a still."""
    video = await run_in_threadpool(find_video, ports, item, caller.audience)
    seconds = min(frame.time, video.duration or 0)
    return Created(id=await apart.run("fondly.api.decoding:cut_frame", item, video.ref, seconds))


@router.get("/spans")
def list_spans(item: Id, ports: Wired, caller: Member) -> list[dict[str, Any]]:
    with ports.catalogue.read() as db:
        lookup.video(db, item, caller.audience)
        return [
            row._asdict()
            for row in db.execute(sa.select(spans).filter_by(video=item).order_by(spans.c.start))
        ]


@router.post("/spans", status_code=201)
def mark_span(item: Id, marked: Marked, ports: Wired, caller: Member) -> Created:
    """Labels for `fondly train moments`."""
    with ports.catalogue.write() as db:
        marked.end = min(marked.end, lookup.video(db, item, caller.audience).duration or 0)
        if marked.start >= marked.end:
            raise HTTPException(422, "A span must start inside the video, and end after it starts.")
        span = uuid.uuid4().hex
        db.execute(spans.insert().values(id=span, video=item, **marked.model_dump()))
    return Created(id=span)


@router.delete("/spans/{span}", status_code=204)
def unmark_span(item: Id, span: Id, ports: Wired, caller: Member) -> None:
    with ports.catalogue.write() as db:
        lookup.video(db, item, caller.audience)
        db.execute(spans.delete().filter_by(id=span, video=item))
