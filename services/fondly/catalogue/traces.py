"""What is left of a deleted picture or a forgotten name: hashes, enough to know it again and no more."""

import time
from collections.abc import Iterable
from datetime import datetime

import sqlalchemy as sa

from fondly.catalogue.database import upsert
from fondly.catalogue.entered import marks
from fondly.keys import short_hash

_ANY = sa.select(sa.exists().where(marks.c.mark == "deleted", marks.c.item.in_(sa.bindparam("traces"))))


def of_file(location: str, kind: str, camera_clock: datetime | None, likenesses: Iterable[str]) -> list[str]:
    """These outlast retagging and turning. They hold at one path only, so that a chance match is remote."""
    signs = [*likenesses, *([camera_clock.isoformat()] if camera_clock else [])]
    return [short_hash(f"{location}:{kind}:{sign}") for sign in signs]


def of_name(name: str) -> list[str]:
    return [short_hash(f"person:{name.casefold()}")]


def leave(db: sa.Connection, traces: Iterable[str]) -> None:
    for trace in traces:
        upsert(db, marks, {"mark": "deleted", "item": trace, "at": time.time()})


def any_left(db: sa.Connection, traces: Iterable[str]) -> bool:
    return bool(db.scalar(_ANY, {"traces": list(traces)}))
