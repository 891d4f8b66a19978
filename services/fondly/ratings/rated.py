"""The rated pictures, with the scores that Fondly gave them."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from fondly.catalogue.computed import items
from fondly.catalogue.entered import ratings
from fondly.diary.candidates import gather


class Rated(NamedTuple):
    stars: float  # the mean over members
    day: date
    merit: float
    factors: Mapping[str, float]
    in_video: Mapping[str, float]  # a still's two likelihoods and the paper's fine picture score


def rated_pictures(db: sa.Connection) -> list[Rated]:
    twin = items.alias()
    moments = sa.select(twin.c.moment).join(ratings, ratings.c.item == twin.c.id)
    stars: dict[str, float] = dict(
        db.execute(moments.add_columns(sa.func.avg(ratings.c.stars)).group_by(twin.c.moment)).all()
    )
    pool = gather(db, items.c.moment.in_(moments))
    rated = []
    for candidate in pool.candidates:
        row = pool.media[candidate.id].row
        in_video = {name: row.highlight[name] for name in ("partying", "interest")} if row.highlight else {}
        if in_video:
            in_video["fine picture score"] = sum(in_video.values()) / 2
        rated.append(
            Rated(float(stars[row.moment]), row.day, candidate.merit.value, candidate.merit.factors, in_video)
        )
    return rated
