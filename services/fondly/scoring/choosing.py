"""From judged frames to the ones worth keeping."""

import numpy as np

from fondly.scoring.judging import Verdict
from fondly.scoring.looking import Candidate
from fondly.scoring.timeline import Timeline
from fondly.vision import likeness

# Of a still's score; the rest is the picture. A smile in silence about equals a laugh without one.
MOMENT_SHARE = 0.3
APART_SECONDS = 2.0  # stills closer than this show one moment
SAME_SPELL_SECONDS, SIMILAR = 6.0, 0.6  # a frame this near a pick, in time or in likeness, is worth less
SPELL_DISCOUNT, SIMILAR_DISCOUNT = 0.1, 0.2  # the most that it loses for each
FILLER = 0.65  # of the best score: weaker frames are left out unless a count was asked for
SCENERY_SHARE = 1 / 3  # of the stills may have neither a face nor laughter, unless a count was asked for
# A camera stood still if this share of the view changed by at most these levels.
FIXED_LEVELS, FIXED_SHARE = 4, 0.5
CHANGED_LEVELS, CHANGED_SHARE = 25, 0.08  # about one person's size
SOFT_SHARE, SOFTEST = 0.8, 0.15  # sharpness: a share of the video's own best, and the least at all
BLACK, BLANK = 0.06, 0.02  # exposure and detail under which there is nothing to see
MOVING_SECONDS = 8  # a camera lingers only if it spends this long, and most of the video, moving
HEARD, GAZED = 0.5, 0.7  # likelihoods from which a reason says so


def score_of(candidate: Candidate, timeline: Timeline) -> float:
    *_, moment = timeline.at(candidate.seconds)
    return (1 - MOMENT_SHARE) * candidate.verdict.merit.value + MOMENT_SHARE * moment


def choose(
    candidates: list[Candidate], timeline: Timeline, count: int, threshold: float | None, *, fill: bool
) -> list[tuple[Candidate, float]]:
    """Up to `count` with their scores, in order of time. If all are flawed, the best one that shows anything."""
    pool = keepable(candidates)
    if not pool:
        pool, count = [one for one in candidates if _shows_something(one)], 1
    if not pool:
        return []
    scores = np.array([score_of(one, timeline) for one in pool])
    times = np.array([one.seconds for one in pool])
    least = threshold if threshold is not None else 0 if fill else FILLER * scores.max()
    unlike = likeness.distances([one.verdict.fingerprint for one in pool])
    worth = np.where(scores >= least, scores, 0)
    scenery = np.array([not one.verdict.faces and timeline.at(one.seconds)[0] < HEARD for one in pool])
    chosen: list[int] = []
    while len(chosen) < count and worth.max() > 0:
        chosen.append(pick := int(worth.argmax()))
        apart = np.abs(times - times[pick])
        moved = np.array([people_moved(pool[pick].verdict, one.verdict) for one in pool])
        worth[(apart < APART_SECONDS) | ((unlike[pick] < likeness.NEAR_DUPLICATE) & ~moved)] = 0
        if not fill and threshold is None and scenery[chosen].sum() >= SCENERY_SHARE * count:
            worth[scenery] = 0
        worth *= 1 - np.interp(apart, (APART_SECONDS, SAME_SPELL_SECONDS), (SPELL_DISCOUNT, 0))
        worth *= 1 - np.interp(unlike[pick], (likeness.NEAR_DUPLICATE, SIMILAR), (SIMILAR_DISCOUNT, 0))
    return [(pool[index], float(scores[index])) for index in sorted(chosen)]


def keepable(candidates: list[Candidate]) -> list[Candidate]:
    """Those with no flaw. In footage that is soft throughout, such as an old tape, blur is relative."""
    merits = [one.verdict.merit for one in candidates]
    crisp = np.percentile([merit.factors["sharp"] for merit in merits] or [1], 90)
    limit = max(SOFT_SHARE * crisp, SOFTEST)
    return [
        one
        for one, merit in zip(candidates, merits, strict=True)
        if merit.flaw is None or (merit.flaw == "blurred" and merit.factors["sharp"] >= limit)
    ]


def people_moved(first: Verdict, second: Verdict) -> bool:
    """From a tripod all frames look alike. They differ if the room stays put while those in it have changed."""
    change = np.abs(first.cells.astype(np.int16) - second.cells)
    fixed, changed = (change <= FIXED_LEVELS).mean(), (change >= CHANGED_LEVELS).mean()
    return bool(first.faces and second.faces and fixed >= FIXED_SHARE and changed >= CHANGED_SHARE)


def cues_for(candidate: Candidate, timeline: Timeline) -> tuple[str, ...]:
    """Reasons that the video gives and the picture alone can't."""
    partying, interest, _ = timeline.at(candidate.seconds)
    if partying >= HEARD:
        return ("sounds like laughter or cheering",)
    moving = (timeline.interest < 0.5).sum() > max(MOVING_SECONDS, len(timeline.interest) / 2)
    if interest >= GAZED and moving:
        return ("the camera lingered here",)
    return ()


def _shows_something(candidate: Candidate) -> bool:
    factors = candidate.verdict.merit.factors
    return factors["exposure"] >= BLACK and (factors["scene"] >= BLANK or candidate.verdict.faces > 0)
