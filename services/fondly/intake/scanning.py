"""Comparing the files of a folder with the catalogue, and recording those that are new or changed."""

import errno
import os
import time
from collections.abc import Callable, Sequence
from typing import BinaryIO
from urllib.parse import quote_from_bytes

import sqlalchemy as sa

from fondly.catalogue import items
from fondly.catalogue.columns import Row
from fondly.catalogue.computed import items as table
from fondly.catalogue.computed import locations
from fondly.catalogue.entered import sources
from fondly.catalogue.failures import PASSING
from fondly.errors import BadFile
from fondly.intake import originals
from fondly.intake.archives import add_archive
from fondly.intake.kinds import check_size
from fondly.intake.records import Entry, Intake, Tally, displayable, record
from fondly.intake.unfinished import is_being_written
from fondly.intake.walking import Found
from fondly.keys import short_hash
from fondly.ports.store import IN_PLACE
from fondly.settings import Settings

SOURCE_ERRNOS = (errno.EIO, errno.ESTALE, errno.EHOSTDOWN)  # a bad sector, or a share that went away
COPYING_SECONDS = 0.5  # after which what has been copied is recorded, so that its analysis can begin
KNOWN = sa.select(
    *(locations.c[name] for name in ("id", "ref", "size", "modified_ns", "private_to", "missing")),
    *(locations.c[name] for name in ("batch", "item", "outcome", "code")),
    table.c.status,
    table.c.code.label("item_code"),
).outerjoin(table, table.c.id == locations.c.item)


class Scan:
    """`unattended` scans repeat, so they try again only what they can now read."""

    def __init__(
        self,
        intake: Intake,
        settings: Settings,
        private_to: str | None,
        tick: Callable[[], None],
        *,
        unattended: bool,
    ) -> None:
        self.tally = Tally()
        self.seen: set[str] = set()
        self.unfinished: list[str] = []
        self._intake, self._settings, self._tick, self._unattended = intake, settings, tick, unattended
        with intake.catalogue.read() as db:
            private = db.execute(sa.select(sources).where(sources.c.private_to.is_not(None))).all()
        # A private folder stays private when a folder above it is imported. The innermost decides.
        self._private = sorted(((row.uri.rstrip("/") + "/", row.private_to) for row in private), reverse=True)
        self._private.append(("", private_to))

    def add(self, files: Sequence[Found]) -> None:
        entries = [self._entry(file) for file in files]
        self.seen.update(entry.id for entry in entries)
        with self._intake.catalogue.read() as db:
            known = {
                row.id: row for row in db.execute(KNOWN.where(locations.c.id.in_(e.id for e in entries)))
            }
        fresh: list[Entry] = []
        open_again, due = [], time.monotonic() + COPYING_SECONDS
        for file, entry in zip(files, entries, strict=True):
            if time.monotonic() > due:
                self._record(fresh)
                fresh, due = [], time.monotonic() + COPYING_SECONDS
            row = known.get(entry.id)
            entry.is_new = row is None
            if row is not None and not self._has_changed(file, entry, row):
                if row.outcome in ("pending", "failed") or row.status in ("pending", "failed"):
                    open_again.append((file, row))
                elif row.outcome == "skipped" and entry.kind != "archive":
                    self.tally.skipped += 1
                else:
                    self.tally.unchanged += 1
            elif isinstance(file.status, OSError):
                fresh.append(entry)
            elif is_being_written(file.path, file.status, self._settings.settle_seconds):
                self.unfinished.append(file.path)
                continue
            else:
                self._read(file.path, entry)
                fresh.append(entry)
            self._tick()
        self._record(fresh)
        self._report_again(open_again)

    def _record(self, fresh: Sequence[Entry]) -> None:
        self.tally.unchanged += len(fresh) - record(self._intake, fresh)

    def _entry(self, file: Found) -> Entry:
        uri = IN_PLACE + quote_from_bytes(os.fsencode(file.path))
        private_to = next(account for folder, account in self._private if uri.startswith(folder))
        entry = Entry(short_hash(uri), displayable(file.path), 0, 0, private_to, uri)
        if isinstance(file.status, OSError):
            entry.fault = _unreadable(file.status)
        else:
            entry.size, entry.modified_ns = (
                file.status.st_size,
                max(-(1 << 62), min(file.status.st_mtime_ns, 1 << 62)),
            )
        return entry

    def _has_changed(self, file: Found, entry: Entry, row: Row) -> bool:
        if row.missing or (row.size, row.modified_ns) != (entry.size, entry.modified_ns):
            return True
        if entry.private_to not in (None, row.private_to):
            return True
        if row.code in PASSING:
            return entry.fault is None and self._worth_retrying(file, row.code)
        return bool(self._settings.s3_url and row.ref.startswith(IN_PLACE) and row.status)

    def _worth_retrying(self, file: Found, code: str | None) -> bool:
        if self._unattended:
            return code == "unreadable" and os.access(file.path, os.R_OK)
        return code in PASSING

    def _read(self, path: str, entry: Entry) -> None:
        """Opens only what the ingest stage can't: sidecars, archives, and files that it can't reach."""
        try:
            check_size(entry.path.rpartition("/")[2], entry.size)
            if entry.kind == "sidecar":
                self.tally.skipped += 1
                with _opened(path) as file:
                    entry.read_hints(file)
            elif entry.kind == "archive":
                with _opened(path) as file:
                    add_archive(self._intake, entry, file, self.tally, self._tick)
            elif self._settings.s3_url:
                with _opened(path) as file:
                    entry.ref = originals.keep(file, self._intake.catalogue, self._intake.store)
        except BadFile as fault:
            entry.fault = fault
        except OSError as error:
            if error.errno not in SOURCE_ERRNOS:
                raise
            entry.fault = _unreadable(error)

    def _report_again(self, files: Sequence[tuple[Found, Row]]) -> None:
        """What failed before, or was left waiting by an import that was stopped, joins this batch."""
        joining = [row.id for _, row in files if row.batch != self._intake.batch and not self._unattended]
        retried = [row.item for file, row in files if self._worth_retrying(file, row.item_code)]
        if joining or retried:
            with self._intake.catalogue.write() as db:
                db.execute(
                    locations.update().where(locations.c.id.in_(joining)).values(batch=self._intake.batch)
                )
                items.reprocess(db, table.c.id.in_(retried))


def _unreadable(error: OSError) -> BadFile:
    return BadFile("unreadable", f"It can't be read: {error.strerror}.")


def _opened(path: str) -> BinaryIO:
    try:
        return open(path, "rb")  # noqa: PTH123
    except OSError as error:
        raise _unreadable(error) from error
