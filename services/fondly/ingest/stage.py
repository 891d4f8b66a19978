"""From a file that was found to an item that is owed its analysis."""

import sqlalchemy as sa

from fondly import keys
from fondly.catalogue import items, ledger, outbox, traces
from fondly.catalogue.columns import Row
from fondly.catalogue.computed import items as table
from fondly.catalogue.computed import locations
from fondly.catalogue.database import Catalogue
from fondly.errors import BadFile
from fondly.events.public import MediaIngested
from fondly.events.work import FileFound, Work
from fondly.ingest import companions, named_faces, redating, rewrites
from fondly.ingest.reading import Reading, read
from fondly.intake import originals, presence
from fondly.intake.families import folded
from fondly.intake.kinds import kind_of
from fondly.ports.store import Store
from fondly.settings import Settings


def ingest(event: FileFound, *, store: Store, catalogue: Catalogue, settings: Settings) -> list[Work]:
    """Returns no event: the dispatcher sends on what the ledger owes."""
    with catalogue.read() as db:
        location = db.execute(sa.select(locations).filter_by(id=event.job.item)).first()
        if not ledger.is_owed(db, event.job):
            return []
        stored = originals.id_in_key(event.ref)
        unwanted = location is None or (stored is not None and items.was_deleted(db, stored))
        earlier = items.find(db, location.item) if location and location.item else None
        held_deleted = bool(location and location.item and items.was_deleted(db, location.item))
    reading, rewritten, signs = None, False, []
    if location and not unwanted:
        if not location.ref or kind_of(folded(location.path)) in ("sidecar", "archive"):
            raise BadFile("damaged", "It could not be used. Import or upload a good copy.")
        with store.open(event.ref) as file:
            reading = read(file, location, settings.timezone)
            rewritten = earlier is not None and rewrites.is_same_picture(earlier, reading, file)
            signs = rewrites.traces_of(location.id, reading, file) if held_deleted else []
    dropped: list[str] = []
    with catalogue.write() as db:
        if ledger.close(db, event.job) is None or location is None:
            return []
        if reading and signs and traces.any_left(db, signs) and items.find(db, reading.id) is None:
            traces.leave(db, [reading.id, *signs])
        if reading is None or items.was_deleted(db, reading.id):
            _skip(db, location, reading.id if reading else stored)
            return []
        _record(db, location, reading)
        if earlier and earlier.id != reading.id:
            dropped = rewrites.supersede(db, earlier.id, reading.id, same_picture=rewritten)
    for item in dropped:
        store.delete(keys.derived(item))
    return []


def _skip(db: sa.Connection, location: Row, item: str | None) -> None:
    """What someone deleted doesn't come back."""
    gone = {"item": item, "outcome": "skipped", "hints": None, "uploaded": False}
    db.execute(locations.update().filter_by(id=location.id).values(gone))


def _record(db: sa.Connection, location: Row, reading: Reading) -> None:
    item = items.find(db, reading.id)
    found_again = "duplicate" if location.outcome == "pending" else location.outcome
    outcome = "imported" if item is None else found_again
    db.execute(locations.update().filter_by(id=location.id).values(item=reading.id, outcome=outcome))
    if item is None:
        item = _add(db, location, reading)
        named_faces.register(db, item, reading)
        companions.join(db, item.id, location)
        day = db.scalar(sa.select(table.c.day).filter_by(id=item.id))
        outbox.emit(db, MediaIngested(media_id=item.id, kind=reading.kind, date=day))
    else:
        redating.learn_from_copy(db, item, reading, is_own_file=location.ref == item.ref)
        presence.repoint(db, item)
        named_faces.register(db, item, reading)
        companions.join(db, item.id, location)


def _add(db: sa.Connection, location: Row, reading: Reading) -> Row:
    latitude, longitude = reading.facts.place or (None, None)
    return items.add(
        db,
        reading.id,
        **{name: getattr(location, name) for name in ("path", "ref", "size", "private_to")},
        **{name: getattr(reading, name) for name in ("kind", "width", "height", "duration")},
        **redating.columns(reading.capture),
        standing=companions.standing(location.path, is_raw=reading.is_raw),
        companion_key=reading.facts.companion_key,
        camera=reading.facts.camera,
        latitude=latitude,
        longitude=longitude,
    )
