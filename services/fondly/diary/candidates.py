"""From the catalogue's pictures to the ranking's candidates."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from fondly.catalogue import choices, media
from fondly.catalogue.computed import items
from fondly.catalogue.media import Media
from fondly.catalogue.visibility import marked
from fondly.diary import places
from fondly.events.results import Quality
from fondly.ranking.candidate import Candidate
from fondly.ranking.merit import WEIGHTS, Subject, merit

FITTED_WEIGHTS = "ranking weights"


class Pool(NamedTuple):
    candidates: list[Candidate]  # in time order
    media: dict[str, Media]


def gather(db: sa.Connection, *where: sa.ColumnElement[bool]) -> Pool:
    """One candidate for each moment that the whole household may see."""
    found = media.read(db, *where, media.leads_its_moment())
    return Pool(judge(db, found), {picture.row.id: picture for picture in found})


def judge(db: sa.Connection, pictures: Sequence[Media]) -> list[Candidate]:
    if not pictures:
        return []
    weights, usual = choices.get(db, FITTED_WEIGHTS) or WEIGHTS, places.usual_places(db)
    their_days = items.c.day.between(min(p.row.day for p in pictures), max(p.row.day for p in pictures))
    pinned = set(db.scalars(sa.select(items.c.id).where(their_days, marked("pinned"))))
    candidates = []
    for picture in pictures:
        row = picture.row
        subjects = tuple(Subject(face.face, face.scores, face.name) for face in picture.faces)
        judged = merit(
            Quality.model_validate(row.quality),
            (row.width, row.height),
            subjects,
            unusual=places.is_unusual(row.latitude, row.longitude, usual),
            weights=weights,
            **({"lively": row.highlight["score"]} if row.highlight else {}),
        )
        if row.highlight:
            judged = judged._replace(reasons=(*row.highlight["reasons"], *judged.reasons))
        candidates.append(Candidate(row.id, row.taken, subjects, judged, row.fingerprint, row.id in pinned))
    return candidates
