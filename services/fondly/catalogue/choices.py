"""Small named values that belong to the whole library."""

from typing import Any

import sqlalchemy as sa

from fondly.catalogue.database import upsert
from fondly.catalogue.entered import choices

_GET = sa.select(choices.c.value).where(choices.c.name == sa.bindparam("name"))


def get(db: sa.Connection, name: str) -> Any:
    return db.scalar(_GET, {"name": name})


def put(db: sa.Connection, name: str, value: object) -> None:
    upsert(db, choices, {"name": name, "value": value})
