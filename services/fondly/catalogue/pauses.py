"""The stages that an admin has paused."""

import sqlalchemy as sa

from fondly.catalogue import choices


def paused(db: sa.Connection) -> frozenset[str]:
    return frozenset(choices.get(db, "paused") or ())


def set_paused(db: sa.Connection, stage: str, pause: bool) -> None:
    choices.put(db, "paused", sorted(paused(db) | {stage} if pause else paused(db) - {stage}))
