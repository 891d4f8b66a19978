"""What became of the files of one import."""

from collections import Counter

import sqlalchemy as sa

from fondly.catalogue.computed import items, locations


def outcomes(db: sa.Connection, batch: str) -> Counter[str]:
    """Files by outcome. One whose content could not be analysed counts as failed and nothing else."""
    outcome = sa.case((items.c.status == "failed", "failed"), else_=locations.c.outcome)
    files = sa.select(outcome).select_from(locations.outerjoin(items, items.c.id == locations.c.item))
    return Counter(db.scalars(files.where(locations.c.batch == batch)))


def detectors(db: sa.Connection, batch: str) -> set[str]:
    """The face detectors that the batch's photos and stills went through."""
    own = sa.select(locations.c.item).where(locations.c.batch == batch, locations.c.outcome == "imported")
    used = sa.select(items.c.models).where(
        items.c.id.in_(own) | items.c.video.in_(own), items.c.quality.is_not(None)
    )
    return {models["detector"] for models in db.scalars(used)}
