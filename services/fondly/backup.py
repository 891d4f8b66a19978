"""A whole library in one zip: the catalogue as an SQLite file, whatever its back end, and the store's objects.

Originals that are indexed in place stay where they are, and are not in it.
"""

import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, cast

import sqlalchemy as sa

from fondly.catalogue import access, computed, entered, outbox, owed
from fondly.catalogue.columns import metadata
from fondly.catalogue.database import Catalogue
from fondly.errors import FondlyError, MissingObject
from fondly.export.folder import MARKER
from fondly.files import atomic_write
from fondly.wiring import Ports

CATALOGUE, OBJECTS = "catalogue.db", "objects/"
PASSING = (owed.outbox, owed.leases, access.sign_in_failures)
LIVED_IN = (computed.locations, computed.items, entered.people, entered.pages, access.accounts)

Track = Callable[[Sequence[str]], Iterable[str]]  # wraps the objects' names, to show progress


def back_up(ports: Ports, file: Path, track: Track = iter) -> int:
    """Safe while Fondly runs. Returns the number of objects."""
    if file.exists() and not _is_backup(file):
        raise FondlyError(f"{file} exists and is not a Fondly backup. Choose another name.")
    with atomic_write(file) as out, zipfile.ZipFile(out, "w", strict_timestamps=False) as archive:
        archive.writestr(MARKER, "")
        with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
            copy = _open(Path(scratch))
            with ports.catalogue.read() as source, copy.write() as target:
                _copy_rows(source, target)
            copy.engine.dispose()
            archive.write(Path(scratch, CATALOGUE), CATALOGUE, zipfile.ZIP_DEFLATED)
        keys = [key for key in ports.store.list("") if not key.startswith("work/")]
        for key in track(keys):
            with (
                suppress(MissingObject),  # deleted meanwhile
                ports.store.open_object(key) as stored,
                archive.open(OBJECTS + key, "w", force_zip64=True) as member,
            ):
                shutil.copyfileobj(stored, member, 1 << 20)
    return len(keys)


def restore(ports: Ports, file: Path, track: Track = iter) -> int:
    """Into an empty library. The catalogue is filled last and at once, so a restore that stops can be run again."""
    if not _is_backup(file):
        raise FondlyError(f"{file} is not a Fondly backup, or is cut short.")
    with ports.catalogue.read() as db:
        _require_empty(db)
    try:
        with zipfile.ZipFile(file) as archive, tempfile.TemporaryDirectory() as scratch:
            archive.extract(CATALOGUE, scratch)
            saved = _open(Path(scratch))
            names = [name for name in archive.namelist() if name.startswith(OBJECTS)]
            for name in track(names):
                with archive.open(name) as member:
                    ports.store.write(name.removeprefix(OBJECTS), cast(BinaryIO, member))
            with saved.read() as source, ports.catalogue.write() as target:
                _require_empty(target)
                target.execute(entered.choices.delete())
                _copy_rows(source, target)
                target.execute(owed.ledger.update().values(sent_at=None))
                target.execute(access.webhooks.update().values(position=outbox.newest(target)))
            saved.engine.dispose()
    except (zipfile.BadZipFile, zlib.error) as error:
        raise FondlyError(f"{file} is damaged: {error}") from None
    return len(names)


def _open(folder: Path) -> Catalogue:
    catalogue = Catalogue.in_folder(folder)
    catalogue.migrate()  # which is how an older backup opens
    return catalogue


def _is_backup(file: Path) -> bool:
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(file) as archive:
        return {MARKER, CATALOGUE} <= set(archive.namelist())
    return False


def _require_empty(db: sa.Connection) -> None:
    if any(db.execute(table.select().limit(1)).first() for table in LIVED_IN):
        raise FondlyError(
            "This library is not empty. Restore into a new one, such as another FONDLY_LIBRARY."
        )


def _copy_rows(source: sa.Connection, target: sa.Connection) -> None:
    for table in metadata.sorted_tables:
        if table not in PASSING:
            videos_first = [table.c.video.is_not(None)] if table is computed.items else []
            rows = source.execute(table.select().order_by(*videos_first).execution_options(yield_per=2000))
            for part in rows.partitions():
                target.execute(table.insert(), [row._asdict() for row in part])
