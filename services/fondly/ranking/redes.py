"""REDES (doi 10.32604/cmc.2021.014931) and the three baselines that the paper compares it with."""

from collections.abc import Callable, Sequence

import numpy as np

from fondly.expressions import strongest
from fondly.ranking.candidate import Candidate, Pick
from fondly.ranking.clusters import Points, cluster, diary_size, scaled_times


def nearest_to_centres(points: Points, k: int) -> list[int]:
    distances = cluster(points, k).distances
    chosen: list[int] = []
    for turn in range(k):
        column = distances[:, turn % distances.shape[1]]
        chosen.append(next(int(i) for i in np.argsort(column, kind="stable") if i not in chosen))
    return chosen


def highest_single_score(scores: Points, k: int) -> list[int]:
    return [int(i) for i in np.argsort(-scores.max(axis=1), kind="stable")[:k]]


Rule = Callable[[Points, Points, int], list[int]]
RULES: dict[str, tuple[Rule, str]] = {
    "redes": (
        lambda times, scores, k: nearest_to_centres(np.hstack([times, scores]), k),
        "typical of its time and expression",
    ),
    "redes-emotion": (lambda _, scores, k: nearest_to_centres(scores, k), "typical of its expression"),
    "max-emotion": (lambda _, scores, k: highest_single_score(scores, k), "one of the clearest expressions"),
    "time": (lambda times, _, k: nearest_to_centres(times, k), "typical of its time"),
}


def user_scores(candidate: Candidate, users: frozenset[str]) -> Points | None:
    """The mean over the users' faces, or over all faces if there are no users. None: it is ignored."""
    scores = [subject.scores for subject in candidate.subjects if not users or subject.name in users]
    return np.mean(scores, axis=0) if scores else None


def select(
    method: str, candidates: Sequence[Candidate], users: frozenset[str], count: int | None
) -> list[Pick]:
    scored = [(c, scores) for c in candidates if (scores := user_scores(c, users)) is not None]
    if not scored:
        return []
    photos, scores = [c for c, _ in scored], np.array([scores for _, scores in scored])
    rule, reason = RULES[method]
    chosen = rule(scaled_times(photos), scores, min(count or diary_size(len(photos)), len(photos)))
    return [Pick(photos[i], (reason, f"looks like {strongest(scores[i].tolist())}")) for i in sorted(chosen)]
