"""Shifting the clock of one camera."""

import re
from collections.abc import Sequence

import sqlalchemy as sa

from fondly.catalogue import dating
from fondly.catalogue.columns import Row
from fondly.catalogue.computed import items
from fondly.catalogue.database import upsert
from fondly.catalogue.entered import clock_shifts
from fondly.catalogue.visibility import HOUSEHOLD, visible
from fondly.errors import FondlyError

UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
SHIFT = re.compile(r"([+-]?)" + "".join(rf"(?:(\d{{1,9}}){unit} ?)?" for unit in UNITS), re.ASCII)
LONGEST_SHIFT_SECONDS = 100 * 366 * UNITS["d"]  # enough for a clock that fell back to 1970


def parse_shift(text: str) -> int:
    if text == "0":
        return 0
    found = SHIFT.fullmatch(text.strip().lower())
    if not found or not any(found.groups()[1:]):
        raise FondlyError(f"{text!r} is not a shift. Write it like +6h, -1h30m or +365d.")
    seconds = sum(
        int(count or 0) * unit for count, unit in zip(found.groups()[1:], UNITS.values(), strict=True)
    )
    if seconds > LONGEST_SHIFT_SECONDS:
        raise FondlyError("A shift is 100 years at most.")
    return -seconds if found[1] == "-" else seconds


def spelled(seconds: float) -> str:
    left, parts = round(abs(seconds)), []
    for unit, length in UNITS.items():
        count, left = divmod(left, length)
        parts += [f"{count}{unit}"] * bool(count)
    return ("-" if seconds < 0 else "+") + ("".join(parts) or "0s")


def cameras(db: sa.Connection) -> Sequence[Row]:
    """Rows of (camera, files, shift in seconds)."""
    shift = sa.func.coalesce(sa.func.max(clock_shifts.c.seconds), 0)
    counted = sa.select(items.c.camera, sa.func.count(), shift).select_from(
        items.outerjoin(clock_shifts, clock_shifts.c.camera == items.c.camera)
    )
    own = (items.c.camera.is_not(None), items.c.kind != "still", visible(HOUSEHOLD))
    return db.execute(counted.where(*own).group_by(items.c.camera).order_by(items.c.camera)).all()


def set_shift(db: sa.Connection, camera: str, seconds: int) -> str:
    """Returns the camera's name as the catalogue spells it."""
    names = db.scalars(sa.select(items.c.camera).where(items.c.camera.is_not(None)).distinct()).all()
    name: str | None = next((name for name in names if name.casefold() == camera.casefold()), None)
    if name is None:
        raise FondlyError(f"No picture is from a camera called {camera!r}. `fondly clock list` shows them.")
    upsert(db, clock_shifts, {"camera": name, "seconds": seconds})
    dating.refresh(db, items.c.camera == name)
    return name
