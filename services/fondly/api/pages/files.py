"""The pictures, faces and clips that pages show. Each request is held to the visibility rule anew."""

from pathlib import PurePosixPath
from typing import Annotated
from urllib.parse import quote

import sqlalchemy as sa
from fastapi import APIRouter, HTTPException, Path, Request, Response
from fastapi.concurrency import run_in_threadpool

from fondly import keys
from fondly.api import renditions
from fondly.api.context import Anyone, Apart, Member, Wired
from fondly.api.reads import lookup, persons
from fondly.api.routes.videos import find_video
from fondly.api.streams import ranged
from fondly.api.values import Id
from fondly.catalogue.columns import Row
from fondly.catalogue.computed import faces
from fondly.catalogue.entered import portraits

LEAD_SECONDS, CLIP_SECONDS = 2.0, 5.0  # a moment's clip starts a little before its still
PART_SECONDS = 10  # a video that the browser can't play is converted this much at a time

Number = Annotated[int, Path(ge=0, le=100_000)]

router = APIRouter()


@router.get("/files/{item}/{size}.jpg")
def picture(item: Id, size: renditions.Size, request: Request, ports: Wired, caller: Anyone) -> Response:
    with ports.catalogue.read() as db:
        row = lookup.item(db, item, caller.audience)
    return renditions.picture(request, ports, row, size)


@router.get("/files/{item}/faces/{position}.jpg")
def face(item: Id, position: Number, request: Request, ports: Wired, caller: Member) -> Response:
    with ports.catalogue.read() as db:
        row = lookup.item(db, item, caller.audience)
        found = lookup.one(db, sa.select(faces.c.face).filter_by(item=item, position=position), "face")
    return renditions.face(request, ports, row, found.face["box"])


@router.get("/people/{person}/avatar")
def avatar(person: Id, request: Request, ports: Wired, caller: Member) -> Response:
    with ports.catalogue.read() as db:
        lookup.person(db, person)
        newest = (
            sa.select(portraits.c.jpeg).filter_by(person=person).order_by(portraits.c.day.desc().nulls_last())
        )
        if jpeg := db.scalar(newest.limit(1)):
            return Response(jpeg, media_type="image/jpeg")
        clearest = persons.clearest_face(db, person, caller.audience)
    if clearest is None:
        return Response(status_code=307, headers={"Location": "/static/nobody.svg"})
    return renditions.face(request, ports, clearest[0], clearest[1].box)


@router.get("/files/{item}/original")
def original(item: Id, request: Request, ports: Wired, caller: Member) -> Response:
    """The file as it came, or a still at full size. Its type is never one that a browser would run."""
    with ports.catalogue.read() as db:
        row = lookup.item(db, item, caller.audience)
    path = PurePosixPath(row.path)
    name = f"{path.stem} at {row.seconds:.2f}s.jpg" if row.kind == "still" else path.name
    saved_as = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='', errors='replace')}"
    }
    media_type = {"video": "video/mp4", "still": "image/jpeg"}.get(row.kind, "application/octet-stream")
    return ranged(request, ports.store.open(row.ref), media_type, saved_as)


@router.get("/files/{item}/clip.mp4")
async def clip(item: Id, request: Request, ports: Wired, caller: Member, apart: Apart) -> Response:
    """A still's few seconds. Its video may show someone hidden, so that must be visible too."""

    def find() -> tuple[Row, Row]:
        with ports.catalogue.read() as db:
            still = lookup.item(db, item, caller.audience)
            return still, lookup.video(db, still.video or "", caller.audience)

    still, video = await run_in_threadpool(find)
    return await _converted(request, ports, apart, video, item, still.seconds - LEAD_SECONDS, CLIP_SECONDS)


@router.get("/files/{item}/parts/{part}.mp4")
async def part(
    item: Id, part: Number, request: Request, ports: Wired, caller: Member, apart: Apart
) -> Response:
    video = await run_in_threadpool(find_video, ports, item, caller.audience)
    start = part * PART_SECONDS
    left = (video.duration or 0) - start
    if left <= 0:
        raise HTTPException(404, "The video is not that long.")
    return await _converted(request, ports, apart, video, item, start, min(left, PART_SECONDS))


async def _converted(
    request: Request, ports: Wired, apart: Apart, video: Row, owner: str, start: float, seconds: float
) -> Response:
    key = f"{keys.derived(owner)}clip-{start:.3f}.mp4"
    if not await run_in_threadpool(ports.store.exists, key):
        await apart.run("fondly.api.decoding:cut_clip", video.ref, start, seconds, key)
        await run_in_threadpool(renditions.sweep_if_deleted, ports, owner)
    return await run_in_threadpool(lambda: ranged(request, ports.store.open(key), "video/mp4"))
