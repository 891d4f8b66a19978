"""Finding the same photo in another file: retagged, turned, resized or recompressed."""

import sqlalchemy as sa

from fondly.catalogue import items
from fondly.catalogue.columns import Row
from fondly.catalogue.computed import items as table
from fondly.catalogue.computed import likenesses
from fondly.vision import likeness

MOST_COMPARED = 200  # keeps a photo's cost flat even among thousands of look-alike screenshots

_FORGET = likenesses.delete().where(likenesses.c.item == sa.bindparam("item"))
_KEYED = sa.select(likenesses.c.item).where(likenesses.c.key.in_(sa.bindparam("keys"))).limit(MOST_COMPARED)
_ALIKE = sa.select(table).where(table.c.id.in_(_KEYED))


def join_copies(db: sa.Connection, photo: Row) -> None:
    keys = set(likeness.copy_keys(photo.fingerprint))
    db.execute(_FORGET, {"item": photo.id})
    others = db.execute(_ALIKE, {"keys": list(keys)}).all()
    if keys:
        db.execute(likenesses.insert(), [{"key": key, "item": photo.id} for key in keys])
    copies = [
        other.id
        for other in others
        if not _separate_shots(photo, other) and likeness.is_copy(photo.fingerprint, other.fingerprint)
    ]
    if copies:
        items.join(db, photo.id, *copies)


def _separate_shots(a: Row, b: Row) -> bool:
    """A camera's own word outweighs likeness: the same view from a tripod on two days is two moments."""
    return bool(a.camera and b.camera and (a.camera, a.captured) != (b.camera, b.captured))
