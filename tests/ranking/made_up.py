from datetime import datetime, timedelta
from functools import cache

import numpy as np

from fondly.events.results import Quality
from fondly.ranking.candidate import Candidate
from fondly.ranking.merit import Subject, merit
from fondly.vision import likeness
from tests.household import GOOD, face, scene, scores


@cache
def fingerprint(look):
    return likeness.fingerprint(np.asarray(scene(look)))


def candidate(name, minute, people=None, *, look=None, strength=0.94, pinned=False, **quality):
    """`people` maps a name to an expression; names in lower case are strangers."""
    subjects = tuple(
        Subject(
            face(n).model_copy(update={"sharpness": quality.get("sharpness", 0.8)}),
            scores(emotion, strength),
            member,
        )
        for n, (who, emotion) in enumerate((people or {}).items())
        for member in [who if who.istitle() else None]
    )
    taken = datetime(2024, 5, 17, 8) + timedelta(minutes=minute)
    judged = merit(Quality(**GOOD | quality), (2000, 1500), subjects)
    return Candidate(name, taken, subjects, judged, fingerprint(look or name), pinned)


def ids(picks):
    return [pick.candidate.id for pick in picks]
