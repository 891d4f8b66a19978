"""Reading items with their faces, as an audience may see them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

import sqlalchemy as sa

from fondly.catalogue.columns import Row
from fondly.catalogue.computed import faces, items
from fondly.catalogue.entered import people
from fondly.catalogue.visibility import HOUSEHOLD, Audience, visible
from fondly.events.results import Face
from fondly.expressions import EMOTIONS, strongest
from fondly.metadata.capture import GUESS


@dataclass(frozen=True, slots=True)
class SeenFace:
    position: int
    face: Face
    scores: tuple[float, ...]  # if someone corrected the expression, all on that one
    person: str | None
    name: str | None
    confirmed: bool
    ask: tuple[str, ...]

    @property
    def emotion(self) -> str:
        return strongest(self.scores)


@dataclass(frozen=True, slots=True)
class Media:
    row: Row  # of `items`
    faces: tuple[SeenFace, ...]

    @property
    def names(self) -> list[str]:
        return sorted({face.name for face in self.faces if face.name})

    @property
    def is_guessed(self) -> bool:
        """Whether its date is only the file's modification time."""
        return bool(self.row.date_source == GUESS)

    def as_json(self) -> dict[str, Any]:
        row = self.row
        taken: date | datetime = row.taken.replace(microsecond=0) if row.has_time else row.day
        plain = ("id", "path", "kind", "date_source", "width", "height", "status", "reason", "code", "moment")
        return {name: getattr(row, name) for name in (*plain, "video", "seconds", "duration", "models")} | {
            "taken": taken.isoformat(),
            "utc_offset": _offset(row.utc_offset),
            "faces": [
                {
                    "box": list(face.face.box),
                    "person": face.name,
                    "emotion": face.emotion,
                    "scores": dict(zip(EMOTIONS, face.scores, strict=True)),
                }
                for face in self.faces
            ],
        }


def read(
    db: sa.Connection,
    *where: sa.ColumnElement[bool],
    audience: Audience = HOUSEHOLD,
    limit: int | None = None,
) -> list[Media]:
    """The visible items that meet the conditions, in time order."""
    found = sa.select(items).where(*where, visible(audience)).order_by(items.c.taken, items.c.id)
    return with_faces(db, list(db.execute(found.limit(limit))))


def with_faces(db: sa.Connection, rows: list[Row]) -> list[Media]:
    columns = [column for column in faces.c if column.name != "embedding"]
    named = sa.select(*columns, people.c.name).outerjoin(people, people.c.id == faces.c.person)
    seen = defaultdict(list)
    for start in range(0, len(rows), 500):
        ids = [row.id for row in rows[start : start + 500]]
        for row in db.execute(named.where(faces.c.item.in_(ids)).order_by(faces.c.item, faces.c.position)):
            seen[row.item].append(_seen(row))
    return [Media(row, tuple(seen[row.id])) for row in rows]


def leads_its_moment() -> sa.ColumnElement[bool]:
    """True for the one analysed picture that stands for its moment: an edit first, then the larger copy."""
    twin = items.alias()

    def rank(table: sa.FromClause) -> sa.Tuple:
        c = table.c
        return sa.tuple_(c.standing, c.width * c.height, sa.func.coalesce(c.size, 0), c.id)

    as_open = twin.c.private_to.is_(None) | (twin.c.private_to == items.c.private_to)
    better = (twin.c.moment == items.c.moment, twin.c.quality.is_not(None), as_open, rank(twin) > rank(items))
    return items.c.quality.is_not(None) & ~sa.exists().where(*better)


def shows(person: str) -> sa.ColumnElement[bool]:
    return items.c.id.in_(sa.select(faces.c.item).where(faces.c.person == person))


def _seen(row: Row) -> SeenFace:
    corrected = row.corrected_emotion
    scores = [float(emotion == corrected) for emotion in EMOTIONS] if corrected else row.scores
    face = Face.model_validate(row.face)
    return SeenFace(
        row.position, face, tuple(scores), row.person, row.name, row.confirmed, tuple(row.ask or ())
    )


def _offset(minutes: int | None) -> str | None:
    if minutes is None:
        return None
    return "{}{:02}:{:02}".format("-" if minutes < 0 else "+", *divmod(abs(minutes), 60))
