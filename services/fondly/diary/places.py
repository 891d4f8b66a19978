"""The household's usual places, as coarse map cells. Nothing is looked up anywhere."""

import itertools
import math
from collections.abc import Collection

import sqlalchemy as sa

from fondly.catalogue import choices, days
from fondly.catalogue.computed import days as days_table
from fondly.catalogue.database import Catalogue

CELL_DEGREES = 0.5  # about 50 km: further than an errand
USUAL_DAYS = 20  # more than a long holiday


def cell(latitude: float | None, longitude: float | None, *, north: int = 0, east: int = 0) -> str | None:
    if latitude is None or longitude is None:
        return None
    return f"{math.floor(latitude / CELL_DEGREES) + north},{math.floor(longitude / CELL_DEGREES) + east}"


def is_unusual(latitude: float | None, longitude: float | None, usual: Collection[str]) -> bool:
    if not usual or cell(latitude, longitude) is None:
        return False
    around = itertools.product((-1, 0, 1), repeat=2)
    return not any(cell(latitude, longitude, north=north, east=east) in usual for north, east in around)


def usual_places(db: sa.Connection) -> list[str]:
    return list(choices.get(db, "usual places") or ())


def refresh_usual(catalogue: Catalogue) -> None:
    """If the usual places change, days with a place are chosen again, so import order doesn't matter."""
    place = days_table.c.place
    common = sa.select(place).where(place.is_not(None)).group_by(place).having(sa.func.count() >= USUAL_DAYS)
    with catalogue.read() as db:
        usual = sorted(db.scalars(common))
        if usual == usual_places(db):
            return
    with catalogue.write() as db:
        choices.put(db, "usual places", usual)
        days.touch(db, db.scalars(sa.select(days_table.c.day).where(place.is_not(None))).all())
