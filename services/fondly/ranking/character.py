"""What kind of day it was: its mood, and whether it stands out from the household's usual."""

import statistics
from collections.abc import Sequence
from typing import NamedTuple

from fondly.expressions import HAPPINESS, SURPRISE
from fondly.ranking.candidate import Candidate
from fondly.ranking.merit import foreground

HAPPY, SURPRISED = 0.4, 0.3  # mean scores over a day's faces; candid faces are mostly neutral
USUAL_DAYS = 4  # with fewer other days there is no usual to stand out from
STANDS_OUT = 2.5  # times the household's median
LEAST_MOMENTS, LEAST_JOY, LEAST_CROWD = 8, 4.0, 5  # below these, a multiple of very little is still little


class Character(NamedTuple):
    mood: str | None  # happiness, surprise or neutral, never a negative one; None with no faces
    moments: int
    joy: float  # the sum over pictures of the mean happiness score
    crowd: int  # the most faces in one picture


def describe(candidates: Sequence[Candidate]) -> Character:
    photos = [c for c in candidates if c.merit.flaw != "not a photo"]
    peopled = [foreground(c.subjects) for c in photos if c.subjects]
    joy, surprise = (
        sum(statistics.fmean(subject.scores[emotion] for subject in subjects) for subjects in peopled)
        for emotion in (HAPPINESS, SURPRISE)
    )
    mood = None
    if peopled:
        calm = "surprise" if surprise >= SURPRISED * len(peopled) else "neutral"
        mood = "happiness" if joy >= HAPPY * len(peopled) else calm
    return Character(mood, len(photos), joy, max(map(len, peopled), default=0))


def stands_out(day: Character, others: Sequence[Character]) -> list[str]:
    """Why the day is special; nothing if it is not."""
    if len(others) < USUAL_DAYS:
        return []
    _, moments, joy, crowd = zip(*others, strict=True)
    tests = {
        "many more pictures than usual": (day.moments, moments, LEAST_MOMENTS),
        "more smiles than usual": (day.joy, joy, LEAST_JOY),
        "a bigger gathering than usual": (day.crowd, crowd, LEAST_CROWD),
    }
    return [
        reason
        for reason, (value, usual, least) in tests.items()
        if value >= least and value >= STANDS_OUT * statistics.median(usual)
    ]
