"""What people say about a face. It is anchored to a box, so it finds the face again after reprocessing."""

import uuid
from collections.abc import Sequence
from typing import Any, Literal

import sqlalchemy as sa

from fondly.catalogue import days
from fondly.catalogue.computed import faces, items
from fondly.catalogue.entered import face_corrections
from fondly.errors import FondlyError
from fondly.people import naming
from fondly.settings import Settings

Verdict = Literal["is", "is_not", "expression", "forgotten"]
SAME_FACE = 0.3  # overlap of two boxes; detectors and other programs draw them quite differently


def overlap(a: Sequence[float], b: Sequence[float]) -> float:
    """Intersection over union."""
    width = max(0, min(a[0] + a[2], b[0] + b[2]) - max(a[0], b[0]))
    height = max(0, min(a[1] + a[3], b[1] + b[3]) - max(a[1], b[1]))
    return width * height / (a[2] * a[3] + b[2] * b[3] - width * height or 1)


def correct(
    db: sa.Connection,
    settings: Settings,
    which: Sequence[tuple[str, int]],
    verdict: Verdict,
    value: str | None,
) -> None:
    """Records the verdict on each face, given as its item and position, and names those pictures afresh."""
    for item, position in which:
        record(db, item, position, verdict, value)
    naming.name_faces(db, settings, items.c.id.in_([item for item, _ in which]))


def record(db: sa.Connection, item: str, position: int, verdict: Verdict, value: str | None) -> None:
    """`value` is a person's id or an expression. It replaces what it contradicts; naming afresh is the caller's."""
    this = (faces.c.item == item, faces.c.position == position)
    face = db.scalar(sa.select(faces.c.face).where(*this))
    if face is None:
        raise FondlyError("That face is no longer there.")
    for old in db.execute(sa.select(face_corrections).where(face_corrections.c.item == item)).all():
        here = _position(old.box, _boxes(db, item)) == position
        one_at_most = old.verdict == verdict != "is_not"
        same_person_elsewhere = old.verdict == verdict == "is" and old.value == value
        if (here and (one_at_most or old.value == value)) or same_person_elsewhere:
            db.execute(face_corrections.delete().where(face_corrections.c.id == old.id))
    note(db, item, face["box"], verdict, value)
    apply(db, item)
    if verdict != "expression":
        naming.mark_stale(db)
    days.touch(db, db.scalars(sa.select(items.c.day).where(items.c.id == item)).all())


def note(db: sa.Connection, item: str, box: Sequence[int], verdict: Verdict, value: str | None) -> None:
    """Stores a correction, which takes effect with `apply` or when the picture is next analysed."""
    row = {"id": uuid.uuid4().hex, "item": item, "box": list(box), "verdict": verdict, "value": value}
    db.execute(face_corrections.insert(), row)


def apply(db: sa.Connection, item: str) -> None:
    """Writes the item's corrections onto its faces."""
    said = db.execute(sa.select(face_corrections).where(face_corrections.c.item == item)).all()
    if not said:
        return
    boxes = _boxes(db, item)
    columns: dict[int | None, dict[str, Any]] = {
        position: {"confirmed": False, "rejected": [], "corrected_emotion": None}
        for position in (*boxes, None)
    }
    for correction in sorted(said, key=lambda correction: correction.verdict == "forgotten"):
        face = columns[_position(correction.box, boxes)]
        if correction.verdict == "is":
            face.update(person=correction.value, confirmed=True, ask=None)
            naming.mark_stale(db, can_wait=True)
        elif correction.verdict == "is_not":
            face["rejected"].append(correction.value)
        elif correction.verdict == "expression":
            face.update(corrected_emotion=correction.value)
        else:
            face.update(person=None, confirmed=False, ask=None, embedding=None)
    for position in boxes:
        db.execute(
            faces.update().where(faces.c.item == item, faces.c.position == position).values(columns[position])
        )


def _boxes(db: sa.Connection, item: str) -> dict[int, list[int]]:
    found = db.execute(sa.select(faces.c.position, faces.c.face).where(faces.c.item == item))
    return {row.position: row.face["box"] for row in found}


def _position(box: Sequence[float], boxes: dict[int, list[int]]) -> int | None:
    near = [position for position in boxes if overlap(box, boxes[position]) >= SAME_FACE]
    return max(near, key=lambda position: overlap(box, boxes[position]), default=None)
