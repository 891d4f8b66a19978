"""Lets one of several replicas do a job, and another take over when it dies."""

import time

import sqlalchemy as sa

from fondly.catalogue.database import upsert
from fondly.catalogue.owed import leases


def holder(db: sa.Connection, name: str) -> str | None:
    """Who took the lease last, even if it has run out."""
    found: str | None = db.scalar(sa.select(leases.c.holder).where(leases.c.name == name))
    return found


def rival(db: sa.Connection, name: str, asker: str) -> bool:
    running = (leases.c.name == name, leases.c.holder != asker, leases.c.expires_at > time.time())
    return bool(db.scalar(sa.select(sa.exists().where(*running))))


def hold(db: sa.Connection, name: str, asker: str, seconds: float) -> bool:
    """Takes or renews the lease, unless someone else's is still running."""
    if rival(db, name, asker):
        return False
    upsert(db, leases, {"name": name, "holder": asker, "expires_at": time.time() + seconds})
    return True


def release(db: sa.Connection, name: str, asker: str) -> None:
    db.execute(leases.delete().where(leases.c.name == name, leases.c.holder == asker))
