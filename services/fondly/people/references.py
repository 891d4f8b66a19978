"""What each member is known to look like: their portraits, and the faces confirmed as theirs."""

import uuid
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from fondly.catalogue import choices
from fondly.catalogue.columns import Row
from fondly.catalogue.computed import faces, items
from fondly.catalogue.entered import people, portraits
from fondly.vision.matching import Member

EDITION = "edition of the references"

_kept: dict[tuple[str, str], list[Member]] = {}


def new_edition(db: sa.Connection) -> None:
    choices.put(db, EDITION, uuid.uuid4().hex)


def of_this_edition(db: sa.Connection, embedder: str) -> list[Member]:
    """Read once by each process. Photos tagged elsewhere bring tens of thousands, too many to read for each."""
    if (edition := choices.get(db, EDITION)) is None:
        return read(db, embedder)
    if (edition, embedder) not in _kept:
        _kept.clear()
        _kept[edition, embedder] = read(db, embedder)
    return _kept[edition, embedder]


def read(db: sa.Connection, embedder: str) -> list[Member]:
    registered = sa.select(portraits.c.person, portraits.c.embedding, portraits.c.day)
    confirmed = sa.select(faces.c.person, faces.c.embedding, items.c.day).join(
        items, items.c.id == faces.c.item
    )
    references = defaultdict(list)
    for query in (
        registered.where(portraits.c.embedder == embedder),
        confirmed.where(faces.c.confirmed == sa.true(), faces.c.embedder == embedder),
    ):
        for row in db.execute(query):
            references[row.person].append(row)
    return [
        Member(
            person.id,
            stack(rows),
            [row.day and row.day.toordinal() for row in rows],
            person.born and person.born.toordinal(),
        )
        for person in db.execute(sa.select(people).order_by(people.c.name))
        if (rows := references[person.id])
    ]


def stack(rows: Sequence[Row]) -> NDArray[np.float32]:
    return np.frombuffer(b"".join(row.embedding for row in rows), dtype="<f4").reshape(len(rows), -1)
