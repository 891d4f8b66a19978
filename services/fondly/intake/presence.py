"""Files that moved or went. A missing file is never a deletion: its picture stays in the diary."""

from collections.abc import Collection, Sequence
from pathlib import Path, PurePosixPath

import sqlalchemy as sa

from fondly.catalogue import days, items, ledger
from fondly.catalogue.columns import Row
from fondly.catalogue.computed import items as table
from fondly.catalogue.computed import locations
from fondly.catalogue.database import Catalogue
from fondly.catalogue.failures import PASSING
from fondly.catalogue.visibility import HOUSEHOLD, Audience, visible
from fondly.intake.records import FILES_PER_TRANSACTION
from fondly.ports.store import local_path


def note_missing(catalogue: Catalogue, root: Path, seen: Collection[str]) -> int:
    """After a scan. Nothing is missing from a share that is offline."""
    prefix = root.as_uri().rstrip("/") + "/"
    under = sa.func.substr(locations.c.ref, 1, len(prefix)) == prefix
    with catalogue.read() as db:
        listed = sa.select(locations.c.id, locations.c.ref, locations.c.item, locations.c.outcome)
        unseen = [row for row in db.execute(listed.where(under, ~locations.c.missing)) if row.id not in seen]
    gone = [row for row in unseen if not is_there(row.ref)]
    if gone and not is_online(root):
        return 0
    for start in range(0, len(gone), FILES_PER_TRANSACTION):
        with catalogue.write() as db:
            for row in gone[start : start + FILES_PER_TRANSACTION]:
                _lose(db, row)
    return sum(row.item is not None and row.outcome != "skipped" for row in gone)


def missing(db: sa.Connection, audience: Audience = HOUSEHOLD) -> Sequence[Row]:
    """Rows of `items` whose moment has no file left: each is gone, or now holds another picture."""
    twin = table.alias()
    present = sa.exists().where(
        twin.c.moment == table.c.moment, locations.c.item == twin.c.id, ~locations.c.missing
    )
    lost = sa.select(table).where(table.c.kind != "still", ~present, visible(audience))
    return db.execute(lost.order_by(table.c.path)).all()


def is_online(folder: Path) -> bool:
    """An empty folder may be the mount point of a share that is not mounted."""
    try:
        return any(folder.iterdir())
    except OSError:
        return False


def is_there(ref: str) -> bool:
    """A file that we may not look at counts as there. A folder that once failed to list is no file."""
    path = local_path(ref)
    try:
        return path is None or path.is_file()
    except OSError:
        return True


def repoint(db: sa.Connection, item: Row) -> None:
    """Keeps an item, and its stills, on a file that is there and as open as the most open of its files."""
    holders = sa.select(locations).where(locations.c.item == item.id, locations.c.outcome != "failed")
    rows = db.execute(holders.order_by(locations.c.missing, locations.c.id)).all()
    if not rows:
        return
    owners = {row.private_to for row in rows}
    private_to = None if None in owners else item.private_to if item.private_to in owners else min(owners)
    fitting = [row for row in rows if row.private_to == private_to and not row.missing]
    fitting.sort(key=lambda row: (row.ref != item.ref, row.path != item.path))
    live = next((row for row in fitting if is_there(row.ref)), fitting[0] if fitting else item)
    # Two members who keep one file private don't learn what the other calls it.
    path = item.id + PurePosixPath(live.path).suffix if private_to and len(owners) > 1 else live.path
    if (live.ref, path, private_to) == (item.ref, item.path, item.private_to):
        return
    with_stills = table.update().where((table.c.id == item.id) | (table.c.video == item.id))
    changed = db.scalars(with_stills.values(path=path, private_to=private_to).returning(table.c.day)).all()
    if private_to != item.private_to:
        days.touch(db, changed)
    db.execute(table.update().where(table.c.id == item.id).values(ref=live.ref))
    if live.ref != item.ref and (item.status == "pending" or item.code in PASSING):
        items.reprocess(db, table.c.id == item.id)


def _lose(db: sa.Connection, row: Row) -> None:
    ledger.forgive(db, [row.id])
    if row.item is None or (item := items.find(db, row.item)) is None:
        db.execute(locations.delete().where(locations.c.id == row.id))
    else:
        known = sa.case(
            (locations.c.outcome.in_(("pending", "failed")), "imported"), else_=locations.c.outcome
        )
        db.execute(locations.update().where(locations.c.id == row.id).values(missing=True, outcome=known))
        repoint(db, item)
