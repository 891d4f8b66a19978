"""A score for every second of a video, by the paper's method and by ours."""

import json
from typing import NamedTuple

import numpy as np

from fondly.measures.tables import Sight, Sound, Table, smoothed
from fondly.ranking.merit import BADLY_EXPOSED, BLURRED, EMPTY
from fondly.scoring.estimators import Estimators

LOUDNESS_SHARE = 0.25  # how far the paper's loudness forest can raise or lower laughter that was heard
INTEREST_WEIGHTS = (0.1, 0.3)  # with a camera that is always still, and with one that is always moving
RESTLESS_SECONDS = 30  # either side of a second, over which the camera's movement is judged
PEOPLE_SHARE = 0.35  # of a second's promise; the rest is the moment
FLOOR = 0.05  # a quiet second of a sharp scene still beats one that is dark or blurred
# A glanced frame speaks fully for the seconds this near it, and not at all this far.
TRUST_SECONDS = (0.5, 3.0)
UNSEEN = 0.7  # the chance that a second far from any glance is fit to keep


class Timeline(NamedTuple):
    partying: Table
    interest: Table
    moment: Table  # the two together
    score: Table

    def at(self, seconds: float) -> tuple[float, float, float]:
        """Partying, interest and the two together. A second's values stand at its middle."""
        middles = np.arange(len(self.score)) + 0.5
        partying, interest, moment = (float(np.interp(seconds, middles, values)) for values in self[:3])
        return partying, interest, moment

    def to_json(self) -> bytes:
        columns = {"partying": self.partying, "interest": self.interest, "score": self.score}
        return json.dumps(
            {name: [round(v, 3) for v in values.tolist()] for name, values in columns.items()}
        ).encode()


def fine_picture_score(partying: Table, interest: Table) -> Table:
    """The paper's formula (1)."""
    return 0.5 * partying + 0.5 * interest


def paper_timeline(sound: Sound, sight: Sight, estimators: Estimators) -> Timeline:
    partying = estimators.partying.forest.likelihood(sound.voice) * np.float32(not sound.remark)
    interest = estimators.interested.forest.likelihood(sight.gaze)
    score = fine_picture_score(partying, interest)
    return Timeline(partying, interest, score, score)


def best_timeline(sound: Sound, sight: Sight, estimators: Estimators) -> Timeline:
    votes, interest, *_ = paper_timeline(sound, sight, estimators)
    partying = sustained(sound.laughter) * (1 - LOUDNESS_SHARE + LOUDNESS_SHARE * votes)
    if estimators.partying.adopted:  # it knows what this household calls a party
        partying = (partying + votes) / 2
    weight = interest_weight(interest)
    moment = (1 - weight) * partying + weight * smoothed(interest, [1, 1, 1])  # a gaze takes a while
    people = _each_second(sight, sight.people, unseen=float(sight.people.mean()) if len(sight.people) else 0)
    promise = FLOOR + (1 - FLOOR) * ((1 - PEOPLE_SHARE) * moment + PEOPLE_SHARE * people)
    score = promise * _each_second(sight, fitness(sight), unseen=UNSEEN)
    return Timeline(partying, interest, moment, score.astype(np.float32))


def sustained(laughter: Table) -> Table:
    """Windows overlap, so a laugh spills into the seconds around it. This favours its middle."""
    padded = np.pad(laughter, 1, "edge")
    weakest = np.minimum.reduce([padded[:-2], laughter, padded[2:]])
    return np.asarray((2 * smoothed(laughter, [1, 2, 1]) + weakest) / 3)


def interest_weight(interest: Table) -> Table:
    """Stillness means something only where the camera otherwise moves."""
    restless = smoothed(1 - interest, [1] * (2 * RESTLESS_SECONDS + 1))
    return np.interp(restless, (0, 1), INTEREST_WEIGHTS).astype(np.float32)


def fitness(sight: Sight) -> Table:
    """For each glance: 1 if it is clear of every flaw, falling to 0 at half the limit of any.

    Blur counts for half, since a frame close by is often sharp.
    """
    sharp, lit, full = (
        np.clip(values / limit - 0.5, 0, 1)
        for values, limit in (
            (sight.sharpness, BLURRED),
            (sight.exposure, BADLY_EXPOSED),
            (sight.detail, EMPTY),
        )
    )
    return np.asarray((1 + sharp) / 2 * lit * np.maximum(full, sight.people > 0), np.float32)


def _each_second(sight: Sight, values: Table, *, unseen: float) -> Table:
    middles = np.arange(len(sight.gaze)) + 0.5
    if not len(sight.times):
        return np.full(len(middles), unseen, np.float32)
    nearest = np.rint(np.interp(middles, sight.times, np.arange(len(sight.times)))).astype(int)
    trust = np.interp(np.abs(middles - sight.times[nearest]), TRUST_SECONDS, (1, 0))
    return np.asarray(trust * np.interp(middles, sight.times, values) + (1 - trust) * unseen, np.float32)
