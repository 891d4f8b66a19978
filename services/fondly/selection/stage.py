"""Records the result of a job, in the transaction that closes it."""

from collections.abc import Sequence

import sqlalchemy as sa

from fondly import keys
from fondly.catalogue import days, items, ledger, outbox
from fondly.catalogue.computed import items as items_table
from fondly.catalogue.computed import locations
from fondly.catalogue.database import Catalogue
from fondly.events.public import MediaFailed
from fondly.events.work import PictureAnalyzed, StillsCut, Work, WorkFailed
from fondly.ports.store import Store
from fondly.selection.pictures import read_embeddings, record_picture
from fondly.selection.stills import record_stills
from fondly.settings import Settings


def record(
    event: PictureAnalyzed | StillsCut | WorkFailed, *, catalogue: Catalogue, store: Store, settings: Settings
) -> list[Work]:
    embeddings = read_embeddings(event, store) if isinstance(event, PictureAnalyzed) else None
    dropped: Sequence[str] = ()
    with catalogue.write() as db:
        lane = ledger.close(db, event.job)
        if lane is None:
            dropped = _made_for_nothing(db, event)
        elif isinstance(event, PictureAnalyzed):
            record_picture(db, event, embeddings, settings)
        elif isinstance(event, StillsCut):
            dropped = record_stills(db, event)
        else:
            _record_failure(db, event, lane)
    if not isinstance(event, PictureAnalyzed):
        store.delete(event.job.scratch(""))
    elif event.faces_key:
        store.remove(event.faces_key)  # spares a listing for every photo
    for item in dropped:
        store.delete(keys.derived(item))
    return []


def _made_for_nothing(db: sa.Connection, event: Work) -> list[str]:
    """The items whose objects a late result wrote although they are gone."""
    if ledger.owes(db, event.job.item):
        return []  # a newer generation is writing the same objects
    stills = event.stills if isinstance(event, StillsCut) else ()
    made = [event.job.item, *(keys.still_id(event.job.item, still.seconds) for still in stills)]
    return [item for item in made if items.find(db, item) is None]


def _record_failure(db: sa.Connection, event: WorkFailed, lane: ledger.Lane) -> None:
    item, why = event.job.item, {"code": event.code, "reason": event.reason}
    if lane == "file":
        db.execute(locations.update().where(locations.c.id == item).values(outcome="failed", **why))
        if db.scalar(sa.select(locations.c.private_to).where(locations.c.id == item)):
            return
    else:
        failing = items_table.update().where(items_table.c.id == item).values(status="failed", **why)
        days.touch(db, db.scalars(failing.returning(items_table.c.day)).all())
    outbox.emit(db, MediaFailed(media_id=item, stage=event.stage, code=event.code))
