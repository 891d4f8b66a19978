"""Deleting a moment. Only our own copies go: never a file in the user's folder."""

import time

import sqlalchemy as sa

from fondly import keys
from fondly.catalogue import entered, items, traces
from fondly.catalogue.computed import items as table
from fondly.catalogue.computed import likenesses, locations
from fondly.catalogue.database import Catalogue
from fondly.catalogue.entered import marks
from fondly.edits.marking import moment_of, set_mark
from fondly.metadata.capture import by_camera
from fondly.people import naming
from fondly.ports.store import Store, local_path

TRASH_SECONDS = 30 * 24 * 3600


def delete(catalogue: Catalogue, store: Store, item: str) -> bool:
    """True if it went to the trash, because we hold a copy that may be the only original."""
    with catalogue.write() as db:
        set_mark(db, item, "trashed", True)
        if _stored_originals(db, list(db.scalars(moment_of(item)))):
            return True
    purge(catalogue, store, item)
    return False


def restore(db: sa.Connection, item: str) -> None:
    set_mark(db, item, "trashed", False)


def empty_trash(catalogue: Catalogue, store: Store) -> None:
    """Purges what has waited its thirty days."""
    old = sa.select(marks.c.item).where(marks.c.mark == "trashed", marks.c.at < time.time() - TRASH_SECONDS)
    with catalogue.read() as db:
        due = db.scalars(old).all()
    for item in due:
        purge(catalogue, store, item)


def purge(catalogue: Catalogue, store: Store, item: str) -> None:
    """Removes a trashed moment for good, leaving only its ids so that no scan brings it back.

    Objects go inside the transaction: after a crash it is still in the trash, and is purged again.
    """
    with catalogue.write() as db:
        if not db.scalar(sa.select(sa.exists().where(marks.c.mark == "trashed", marks.c.item == item))):
            return
        own = table.c.id.in_(moment_of(item)) | table.c.video.in_(moment_of(item))
        gone = list(db.scalars(sa.select(table.c.id).where(own)))
        for key in _stored_originals(db, gone):
            store.delete(key.rpartition("/")[0] + "/")
        left = [*gone, *_traces_in_folders(db, gone)]
        items.remove(db, gone)
        db.execute(locations.update().where(locations.c.item.in_(gone)).values(outcome="skipped", hints=None))
        db.execute(locations.delete().where(locations.c.item.in_(gone), locations.c.uploaded))
        for said in (marks, entered.ratings, entered.face_corrections, entered.date_corrections):
            db.execute(said.delete().where(said.c.item.in_([item, *gone])))
        db.execute(entered.spans.delete().where(entered.spans.c.video.in_(gone)))
        traces.leave(db, left)
        for each in gone:
            store.delete(keys.derived(each))
        naming.mark_stale(db)  # its confirmed faces were references


def _traces_in_folders(db: sa.Connection, ids: list[str]) -> list[str]:
    """The files stay in the user's folder, where another program may retag them."""
    held = sa.select(table, locations.c.id.label("location")).join(locations, locations.c.item == table.c.id)
    left = []
    for row in db.execute(held.where(table.c.id.in_(ids), ~locations.c.uploaded)).all():
        clock = row.captured if by_camera(row.captured_source, row.captured_has_time) else None
        alike = db.scalars(sa.select(likenesses.c.key).filter_by(item=row.id))
        left += traces.of_file(row.location, row.kind, clock, alike)
    return left


def _stored_originals(db: sa.Connection, ids: list[str]) -> set[str]:
    refs = db.scalars(sa.select(locations.c.ref).where(locations.c.item.in_(ids)))
    return {ref for ref in refs if local_path(ref) is None}
