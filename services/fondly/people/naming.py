"""Matching the catalogue's faces to members. The rule itself is in `fondly.vision.matching`."""

import itertools
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from fondly.catalogue import choices, days
from fondly.catalogue.columns import Row
from fondly.catalogue.computed import faces, items
from fondly.catalogue.database import Catalogue
from fondly.people import references
from fondly.settings import Settings
from fondly.vision import matching

STALE = "names out of date"  # counts the changes to references since everything was last named
PARTS = "0123456789abcdefg"  # everything is named in sixteen transactions, by the first digit of its id


def mark_stale(db: sa.Connection, *, can_wait: bool = False) -> None:
    """Everything will be named again. New pictures are named by the change at once, unless it can wait till then."""
    choices.put(db, STALE, (choices.get(db, STALE) or 0) + 1)
    if not can_wait:
        references.new_edition(db)


def is_stale(db: sa.Connection) -> bool:
    return bool(choices.get(db, STALE))


def name_everything(catalogue: Catalogue, settings: Settings) -> None:
    with catalogue.write() as db:
        changes = choices.get(db, STALE)
        references.new_edition(db)
    for first, after in itertools.pairwise(PARTS):
        with catalogue.write() as db:
            name_faces(db, settings, (items.c.id >= first) & (items.c.id < after))
    with catalogue.write() as db:
        if choices.get(db, STALE) == changes:
            choices.put(db, STALE, 0)


def name_faces(db: sa.Connection, settings: Settings, which: sa.ColumnElement[bool]) -> None:
    """Names the faces of these items afresh, except those that someone confirmed."""
    face = faces.c
    columns = (face.item, face.position, face.embedder, face.embedding, face.person, face.confirmed)
    found = sa.select(*columns, face.rejected, face.ask, items.c.day).join(items, items.c.id == face.item)
    taken, open_faces = defaultdict(set), defaultdict(list)
    for row in db.execute(found.where(which, face.embedding.is_not(None))):
        if row.confirmed:
            taken[row.item].add(row.person)
        else:
            open_faces[row.embedder].append(row)
    changes, changed_days = [], set()
    for embedder, rows in open_faces.items():
        ruled_out = [
            (n, person)
            for n, r in enumerate(rows)
            for person in (*(r.rejected or ()), *taken.get(r.item, ()))
        ]
        matches = matching.match(
            references.stack(rows),
            picture_numbers(rows),
            np.array([row.day.toordinal() for row in rows]),
            references.of_this_edition(db, embedder),
            ruled_out,
            matching.limits_for(embedder, settings),
        )
        for row, match in zip(rows, matches, strict=True):
            ask = list(match.ask) or None
            if (match.person, ask) != (row.person, row.ask):
                changes.append({"i": row.item, "n": row.position, "person": match.person, "ask": ask})
                changed_days.add(row.day)
    if changes:
        db.execute(
            faces.update().where(face.item == sa.bindparam("i"), face.position == sa.bindparam("n")), changes
        )
        days.touch(db, changed_days)


def picture_numbers(rows: Sequence[Row]) -> NDArray[np.intp]:
    return np.unique([row.item for row in rows], return_inverse=True)[1]
