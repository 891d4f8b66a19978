"""What went wrong, and doing work again. The functions that owe work need a write transaction."""

import time
from collections import Counter
from collections.abc import Collection, Sequence

import sqlalchemy as sa

from fondly.catalogue import items, ledger
from fondly.catalogue.columns import Row
from fondly.catalogue.computed import items as table
from fondly.catalogue.computed import locations
from fondly.catalogue.visibility import HOUSEHOLD, Audience, visible

# Failures that may be no fault of the file's content, so another import tries again.
PASSING = ("unreadable", "gave_up")


def unidentified(audience: Audience = HOUSEHOLD) -> sa.ColumnElement[bool]:
    """A condition on `locations`: files that are waiting for ingest or that it refused."""
    own = locations.c.private_to.is_(None) | (locations.c.private_to == audience.account)
    return locations.c.outcome.in_(("pending", "failed")) & own


def listed(db: sa.Connection, audience: Audience = HOUSEHOLD, *, batch: str | None = None) -> Sequence[Row]:
    """Rows of (id, path, code, reason), for files and items alike."""
    of_batch = locations.c.batch == batch if batch else sa.true()
    files = sa.select(locations.c.id, locations.c.path, locations.c.code, locations.c.reason)
    files = files.where(locations.c.outcome == "failed", unidentified(audience), of_batch)
    analysed = sa.select(table.c.id, table.c.path, table.c.code, table.c.reason)
    analysed = analysed.where(table.c.status == "failed", visible(audience))
    if batch:
        analysed = analysed.where(sa.exists().where(locations.c.item == table.c.id, of_batch))
    return db.execute(files.union_all(analysed).order_by("path")).all()


def retry(db: sa.Connection, ids: Collection[str] | None = None) -> int:
    """Tries these failures again, or all of them."""
    files = locations.update().where(locations.c.outcome == "failed")
    failed = table.c.status == "failed"
    if ids is not None:
        files, failed = files.where(locations.c.id.in_(ids)), failed & table.c.id.in_(ids)
    waiting = db.execute(files.values(outcome="pending", code=None, reason=None).returning(locations)).all()
    ledger.owe(db, *(ledger.Debt(location.id, "file", location.ref, time.time()) for location in waiting))
    return len(waiting) + items.reprocess(db, failed)


def reprocess(db: sa.Connection, *, everything: bool) -> int:
    """Analyses everything again, or only what has no result."""
    if everything:
        return items.reprocess(db, sa.true())
    return retry(db)


def model_versions(db: sa.Connection) -> dict[str, dict[str, int]]:
    """For each role, how many results each model made."""
    versions: dict[str, Counter[str]] = {}
    for models in db.scalars(sa.select(table.c.models).where(table.c.models.is_not(None))):
        for role, model in models.items():
            versions.setdefault(role, Counter())[model] += 1
    return {role: dict(counts) for role, counts in versions.items()}
