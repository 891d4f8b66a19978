"""Every uploaded original, byte for byte, in dated folders."""

import os
from pathlib import Path, PurePosixPath

import sqlalchemy as sa

from fondly.catalogue import failures
from fondly.catalogue.computed import items, locations
from fondly.catalogue.visibility import HOUSEHOLD, Audience, visible
from fondly.diary.span import Span
from fondly.errors import FondlyError, MissingObject
from fondly.export.shelf import Shelf, Written, safe_name
from fondly.intake.originals import id_in_key
from fondly.wiring import Ports

UNDATED = "undated"  # holds uploads that could not be read, or have not been yet


def write_originals(
    ports: Ports, span: Span, out: Path, *, location: bool = False, audience: Audience = HOUSEHOLD
) -> Written:
    """An original can't lose its location and stay one, so if any has one, `location` must allow it."""
    found = sa.select(locations.c.ref, locations.c.path, items.c.day, items.c.taken, items.c.latitude)
    shown = items.c.day.between(*span) & visible(audience)
    if span == Span() and audience.role != "viewer":
        shown |= items.c.id.is_(None) & failures.unidentified(audience)
    mine = locations.c.private_to.is_(None) | (locations.c.private_to == audience.account)
    uploads = found.outerjoin(items, items.c.id == locations.c.item).where(locations.c.uploaded, mine, shown)
    with ports.catalogue.read() as db:
        rows = {row.ref: row for row in db.execute(uploads.order_by(locations.c.path))}
    if not location and (placed := sum(row.latitude is not None for row in rows.values())):
        raise FondlyError(
            f"Originals are copied unchanged, and {placed} of these tell where they were taken. "
            "Ask for location (--location) to export them."
        )
    remarks = []
    with Shelf(out, "originals") as shelf:
        for ref, row in rows.items():
            folder = f"{row.day:%Y}/{row.day}" if row.day else UNDATED
            try:
                with ports.store.open(ref) as file:
                    path = shelf.put(
                        id_in_key(ref) or ref, f"{folder}/{safe_name(PurePosixPath(row.path).name)}", file
                    )
            except MissingObject:
                remarks.append(f"The stored copy of {row.path} is missing.")
                continue
            if row.taken:  # for a file with no date of its own, this is the only record of it
                seconds = row.taken.replace(tzinfo=ports.settings.timezone).timestamp()
                os.utime(path, (seconds, seconds))
    return Written(shelf.folder, len(rows) - len(remarks), remarks)
