"""Writing what was found into `locations`, and owing its ingest.

Sidecars and archives get rows too, as skipped: that is how a rescan knows them, and how a sidecar waits
for a picture that comes in a later upload or another part of a Takeout.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, BinaryIO, NamedTuple
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from fondly.catalogue import ledger
from fondly.catalogue.computed import locations
from fondly.catalogue.database import Catalogue, upsert_all
from fondly.errors import BadFile
from fondly.intake import families, pairing
from fondly.intake.kinds import Kind, kind_of
from fondly.metadata.sidecars import MAX_SIDECAR_BYTES, read_sidecar
from fondly.ports.store import Store

FILES_PER_TRANSACTION = 100  # keeps other writers waiting for a tenth of a second at most


@dataclass
class Tally:
    """What a scan left out of its batch. The rest is counted from the batch's locations."""

    skipped: int = 0  # files that are no pictures; a folder that is left out counts once
    unchanged: int = 0  # known from an earlier scan
    missing: int = 0  # known from an earlier scan, and now gone
    unfinished: list[str] = field(default_factory=list)  # paths that were still being written


class Intake(NamedTuple):
    """One import or upload: where it goes, and whose it is."""

    catalogue: Catalogue
    store: Store
    zone: ZoneInfo
    batch: str
    owner: str | None = None
    uploaded: bool = False


@dataclass
class Entry:
    id: str
    path: str
    size: int
    modified_ns: int
    private_to: str | None
    ref: str = ""
    hints: dict[str, Any] | None = None
    fault: BadFile | None = None
    is_new: bool = False  # the catalogue didn't know it when it was found

    @property
    def kind(self) -> Kind:
        return kind_of(self.path.rpartition("/")[2])

    def read_hints(self, sidecar: BinaryIO) -> None:
        try:
            facts = read_sidecar(self.path, sidecar.read(MAX_SIDECAR_BYTES + 1))
            self.hints = facts.model_dump(mode="json", exclude_defaults=True)
        except ValueError as error:
            self.fault = BadFile("damaged", f"This sidecar was not used: {error}.")


def displayable(path: str) -> str:
    """A name need not be UTF-8, but a database's text must be."""
    return path.encode(errors="replace").decode().replace("\0", "?")


def record(intake: Intake, entries: Sequence[Entry]) -> int:
    """Returns how many were written: all but those that another import has added since they were found."""
    written = 0
    for start in range(0, len(entries), FILES_PER_TRANSACTION):
        some = entries[start : start + FILES_PER_TRANSACTION]
        with intake.catalogue.write() as db:
            new = locations.c.id.in_([entry.id for entry in some if entry.is_new])
            overtaken = set(db.scalars(sa.select(locations.c.id).where(new)))
            rows = [_row(intake, entry) for entry in some if entry.id not in overtaken]
            _write(db, rows)
            pairing.pair(db, rows, intake.batch)
        written += len(rows)
    return written


def _write(db: sa.Connection, rows: Sequence[dict[str, Any]]) -> None:
    upsert_all(db, locations, rows)
    ledger.forgive(db, [row["id"] for row in rows])
    pending = (row for row in rows if row["outcome"] == "pending")
    ledger.owe(
        db,
        *(
            ledger.Debt(r["id"], "file", r["ref"], families.recency(r["path"], r["modified_ns"]))
            for r in pending
        ),
    )


def _row(intake: Intake, entry: Entry) -> dict[str, Any]:
    hints = (entry.hints or {}) | {pairing.RECEIVED: time.time()} if intake.uploaded else entry.hints
    is_media = entry.kind not in ("sidecar", "archive")
    if entry.kind == "sidecar":
        outcome = "skipped"  # a broken one fails only once it turns out to describe a picture
    else:
        outcome = "failed" if entry.fault else "pending" if is_media else "skipped"
    return {
        "id": entry.id,
        "path": entry.path,
        "ref": entry.ref,
        "stem": families.family(entry.path, f"upload:{intake.owner}" if intake.uploaded else ""),
        "size": entry.size,
        "modified_ns": entry.modified_ns,
        "hints": hints,
        "batch": intake.batch if intake.uploaded or outcome != "skipped" else None,
        "owner": intake.owner,
        "private_to": entry.private_to,
        "uploaded": intake.uploaded and outcome == "pending",
        "missing": False,
        "outcome": outcome,
        "code": entry.fault and entry.fault.code,
        "reason": entry.fault and entry.fault.reason,
    }
