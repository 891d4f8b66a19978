"""Watched folders. They are polled, because network shares tell nobody of changes."""

from collections.abc import Sequence
from pathlib import Path

import sqlalchemy as sa

from fondly.catalogue.columns import Row
from fondly.catalogue.database import Catalogue, upsert
from fondly.catalogue.entered import sources
from fondly.errors import FondlyError
from fondly.intake.folders import add_paths
from fondly.intake.presence import is_online as is_online
from fondly.intake.records import Tally, displayable
from fondly.keys import short_hash
from fondly.ports.store import Store, local_path
from fondly.settings import Settings


def watch(db: sa.Connection, folder: Path, exclude: Sequence[str] = (), private_to: str | None = None) -> str:
    """Adds a folder, or replaces its exclusions and privacy. Returns its id."""
    if not folder.is_dir():
        raise FondlyError(f"{displayable(str(folder))} is not a folder on this machine.")
    uri = folder.resolve().as_uri()
    upsert(
        db, sources, {"id": short_hash(uri), "uri": uri, "exclude": list(exclude), "private_to": private_to}
    )
    return short_hash(uri)


def unwatch(db: sa.Connection, folder: Path) -> None:
    """What was imported from it stays."""
    if not db.execute(sources.delete().where(sources.c.uri == folder.resolve().as_uri())).rowcount:
        raise FondlyError(f"{displayable(str(folder))} is not watched. `fondly watch list` shows what is.")


def watched(db: sa.Connection) -> list[tuple[Path, Row]]:
    rows = db.execute(sa.select(sources).order_by(sources.c.uri)).all()
    return [(folder, row) for row in rows if (folder := local_path(row.uri))]


def poll(catalogue: Catalogue, store: Store, settings: Settings) -> dict[Path, Tally]:
    """One pass over the folders that are online. With nothing new it opens no picture and writes nothing."""
    with catalogue.read() as db:
        folders = watched(db)
    return {
        folder: add_paths(
            [folder],
            catalogue=catalogue,
            store=store,
            settings=settings,
            batch=source.id,
            exclude=source.exclude or (),
            private_to=source.private_to,
            unattended=True,
        )
        for folder, source in folders
        if is_online(folder)
    }
