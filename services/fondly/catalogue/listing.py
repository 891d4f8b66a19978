"""The whole library as records, a page at a time."""

import mimetypes
from collections.abc import Iterator
from datetime import date
from typing import Any

import sqlalchemy as sa

from fondly.catalogue import failures, media
from fondly.catalogue.columns import Row
from fondly.catalogue.computed import items, locations
from fondly.catalogue.visibility import HOUSEHOLD, visible

UNKNOWN = dict.fromkeys(("taken", "utc_offset", "date_source", "width", "height"))


def everything(db: sa.Connection, span: tuple[date, date] | None) -> Iterator[dict[str, Any]]:
    found = sa.select(items).where(visible(HOUSEHOLD), items.c.day.between(*span) if span else sa.true())
    for rows in db.execute(found.order_by(items.c.taken, items.c.id)).partitions(500):
        yield from (picture.as_json() for picture in media.with_faces(db, list(rows)))
    if span is None:
        files = sa.select(locations).where(failures.unidentified()).order_by(locations.c.path)
        yield from map(unidentified_json, db.execute(files))


def unidentified_json(location: Row) -> dict[str, Any]:
    """A file that ingest has not accepted, in the shape of `Media.as_json`. Its kind is what its name says."""
    is_video = (mimetypes.guess_type(location.path)[0] or "").startswith("video/")
    known = {"id": location.id, "path": location.path, "kind": "video" if is_video else "photo"}
    outcome = {"status": location.outcome, "reason": location.reason, "code": location.code, "faces": []}
    return known | UNKNOWN | outcome
