"""Lets one of several replicas do a job, and another take over when it dies."""

import time

import sqlalchemy as sa

from fondly.catalogue.database import upsert
from fondly.catalogue.owed import leases


def hold(db: sa.Connection, name: str, holder: str, seconds: float) -> bool:
    """Takes or renews the lease, unless someone else's is still running."""
    now = time.time()
    rival = sa.select(leases.c.holder).where(
        leases.c.name == name, leases.c.holder != holder, leases.c.expires_at > now
    )
    if db.scalar(rival) is not None:
        return False
    upsert(db, leases, {"name": name, "holder": holder, "expires_at": now + seconds})
    return True


def release(db: sa.Connection, name: str, holder: str) -> None:
    db.execute(leases.delete().where(leases.c.name == name, leases.c.holder == holder))
