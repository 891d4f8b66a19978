"""Giving each picture's location the facts of its sidecars, whichever of them came first."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from fondly.catalogue import ledger
from fondly.catalogue.columns import Row
from fondly.catalogue.computed import locations
from fondly.intake.families import describes, folded, recency
from fondly.intake.kinds import kind_of
from fondly.metadata.facts import Facts

RECEIVED = "received"  # in an upload's hints: when it came
# Phones use a name again after 9,999 pictures, so an uploaded sidecar fits only what came at about its time.
SAME_DELIVERY_SECONDS = 24 * 3600


def pair(db: sa.Connection, written: Sequence[Mapping[str, Any]], batch: str) -> None:
    """A picture whose hints change is ingested again."""
    fresh = {row["id"] for row in written}
    with_new_sidecar = {row["stem"] for row in written if _is_sidecar(row["path"])}
    related = sa.select(locations).where(
        locations.c.stem.in_({row["stem"] for row in written}),
        locations.c.item.is_(None) | locations.c.id.in_(fresh) | locations.c.stem.in_(with_new_sidecar),
    )
    sidecars, pictures = defaultdict(list), []
    for row in db.execute(related).all():
        if _is_sidecar(row.path):
            sidecars[row.stem].append(row)
        elif row.outcome not in ("skipped", "failed"):
            pictures.append(row)
    for picture in pictures:
        if own := [sidecar for sidecar in sidecars[picture.stem] if _fits(sidecar, picture)]:
            _give(db, picture, own, batch)


def _is_sidecar(path: str) -> bool:
    return kind_of(folded(path)) == "sidecar"


def _received(row: Row) -> float:
    return float((row.hints or {}).get(RECEIVED, 0))


def _fits(sidecar: Row, picture: Row) -> bool:
    together = abs(_received(sidecar) - _received(picture)) < SAME_DELIVERY_SECONDS
    return together and describes(sidecar.path, picture.path)


def _give(db: sa.Connection, picture: Row, sidecars: list[Row], batch: str) -> None:
    facts = Facts()
    for sidecar in sorted(sidecars, key=lambda row: len(row.path)):  # a.jpg.xmp is more exact than a.xmp
        facts = Facts.model_validate(sidecar.hints or {}).over(facts)
        if sidecar.code and sidecar.outcome != "failed":
            db.execute(locations.update().filter_by(id=sidecar.id).values(outcome="failed", batch=batch))
    if facts != Facts.model_validate(picture.hints or {}):
        hints = facts.model_dump(mode="json", exclude_defaults=True) | {RECEIVED: _received(picture)}
        db.execute(locations.update().filter_by(id=picture.id).values(hints=hints))
        ledger.owe(
            db, ledger.Debt(picture.id, "file", picture.ref, recency(picture.path, picture.modified_ns))
        )
