"""Pictures at the sizes that pages need. All come from our own previews, so no user's file is decoded."""

import io
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from fastapi import Request, Response
from PIL import Image

from fondly import keys
from fondly.catalogue import items
from fondly.catalogue.columns import Row
from fondly.events.results import Box
from fondly.wiring import Ports

Size = Literal["small", "medium", "large"]
LONGEST_SIDES = {"small": 480, "medium": 1080}  # pixels: a tile, and a phone's width; large is the preview
FACE_SIDE = 240  # pixels
FACE_MARGIN = 1.7  # times the box, to take in hair and chin


def picture(request: Request, ports: Ports, row: Row, size: Size) -> Response:
    version = _version(row)
    return _unless_held(request, version, lambda: _scaled(ports, row.id, size, version))


def face(request: Request, ports: Ports, row: Row, box: Box) -> Response:
    """Never stored, so that forgetting a person leaves no crop behind."""
    version = keys.short_hash(f"{_version(row)}{box}")
    return _unless_held(
        request, version, lambda: _crop(ports.store.get(keys.preview(row.id)), row.width, box)
    )


def sweep_if_deleted(ports: Ports, item: str) -> None:
    """For after storing something derived from an item, which may have been deleted meanwhile.

    It takes the writers' turn, because a deletion removes the objects before its rows are seen to go.
    """
    with ports.catalogue.write() as db:
        if items.find(db, item) is None:
            ports.store.delete(keys.derived(item))


def _version(row: Row) -> str:
    return keys.short_hash(f"{row.id} {row.fingerprint} {row.width}")[:16]


def _unless_held(request: Request, version: str, jpeg: Callable[[], bytes]) -> Response:
    """A browser may keep the bytes, but has to ask each time whether it may still show them."""
    headers = {"ETag": f'"{version}"', "Cache-Control": "private, no-cache"}
    if headers["ETag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(jpeg(), headers=headers, media_type="image/jpeg")


def _scaled(ports: Ports, item: str, size: Size, version: str) -> bytes:
    if size == "large":
        return ports.store.get(keys.preview(item))
    key = f"{keys.derived(item)}{size}-{version}.jpg"
    if ports.store.exists(key):
        return ports.store.get(key)
    image = Image.open(io.BytesIO(ports.store.get(keys.preview(item))))
    image.thumbnail((LONGEST_SIDES[size],) * 2, reducing_gap=1.5)
    jpeg = _encode(image)
    with suppress(OSError):  # the diary still shows on a full disk
        ports.store.put(key, jpeg)
        sweep_if_deleted(ports, item)
    return jpeg


def _crop(preview: bytes, full_width: int, box: Box) -> bytes:
    image = Image.open(io.BytesIO(preview))
    x, y, width, height = (value * image.width / full_width for value in box)
    side = min(max(width, height, 1) * FACE_MARGIN, *image.size)
    left = min(max(x + (width - side) / 2, 0), image.width - side)
    top = min(max(y + (height - side) / 2, 0), image.height - side)
    square = (left, top, min(left + side, image.width), min(top + side, image.height))
    return _encode(image.resize((FACE_SIDE, FACE_SIDE), box=square))


def _encode(image: Image.Image) -> bytes:
    image.save(out := io.BytesIO(), "JPEG", quality=84)
    return out.getvalue()
