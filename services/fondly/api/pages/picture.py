"""The page of one picture, and of one video."""

import json
import math
from collections.abc import Sequence
from contextlib import suppress

import sqlalchemy as sa
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from fondly import keys
from fondly.api.context import Member, Wired
from fondly.api.pages.files import PART_SECONDS
from fondly.api.pages.rendering import render
from fondly.api.reads import lookup, persons
from fondly.api.values import Id
from fondly.catalogue import media
from fondly.catalogue.computed import items
from fondly.catalogue.entered import ratings, spans
from fondly.catalogue.visibility import marked
from fondly.edits.marking import moment_of
from fondly.errors import MissingObject

MOST_POINTS = 400  # of a curve: about one for each pixel of a phone's width

router = APIRouter()


@router.get("/picture/{item}")
def picture(item: Id, request: Request, ports: Wired, caller: Member) -> Response:
    with ports.catalogue.read() as db:
        row = lookup.item(db, item, caller.audience)
        if row.kind == "video":
            return RedirectResponse(f"/video/{item}", 303)
        own = (ratings.c.rater == caller.account, ratings.c.item.in_(moment_of(item)))
        return render(
            request,
            "picture",
            row=row,
            picture=media.with_faces(db, [row])[0],
            stars=db.scalar(sa.select(ratings.c.stars).where(*own)) or 0,
            pinned=db.scalar(sa.select(sa.exists().where(items.c.id == item, marked("pinned")))),
            everyone=persons.shown(db),
        )


@router.get("/video/{item}")
def video(item: Id, request: Request, ports: Wired, caller: Member) -> Response:
    with ports.catalogue.read() as db:
        row = lookup.video(db, item, caller.audience)
        stills = [still.row for still in media.read(db, items.c.video == item, audience=caller.audience)]
        labelled = db.execute(sa.select(spans).filter_by(video=item).order_by(spans.c.start)).all()
    curves = {}
    with suppress(MissingObject):  # it is still being analysed
        timeline = json.loads(ports.store.get(keys.timeline(item)))
        curves = {name: _points(timeline[name]) for name in ("score", "partying", "interest")}
    stills.sort(key=lambda still: still.seconds)
    return render(request, "video", row=row, stills=stills, spans=labelled, curves=curves, part=PART_SECONDS)


def _points(values: Sequence[float]) -> str:
    """A curve in a 100 by 100 box. A long video's keeps its peaks."""
    step = math.ceil(len(values) / MOST_POINTS) or 1
    peaks = [max(values[start : start + step]) for start in range(0, len(values), step)] or [0]
    places = [0, *(100 * (n + 0.5) / len(peaks) for n in range(len(peaks))), 100]
    heights = [peaks[0], *peaks, peaks[-1]]
    return " ".join(f"{x:.2f},{100 - 96 * y:.1f}" for x, y in zip(places, heights, strict=True))
