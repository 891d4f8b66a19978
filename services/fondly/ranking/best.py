"""`best`: REDES for coverage, and quality within it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fondly.expressions import HAPPINESS, SURPRISE
from fondly.ranking.candidate import Candidate, Pick
from fondly.ranking.clusters import Points, cluster, diary_size, scaled_times
from fondly.ranking.repeats import Group, distinct, repeats_any

HANDFUL = 9  # the most that a day shows unasked
EXTRA = 2  # picks beyond the paper's k, which gives a day of twelve photos only two
FEELING = 0.25  # the weight of expression against time; distress is left out, so it is never sought
# Seconds. Without these, five minutes of pictures would be spread as if they were a day, at a cost in merit.
SAME_TIME, SHORTEST_DAY = 600, 4 * 3600
OFF_CENTRE = 0.5  # merit lost for each unit of distance from a cluster's centre


class Option(NamedTuple):
    group: Group
    cluster: int
    worth: float  # merit, less the cost of being off centre


def select(candidates: Sequence[Candidate], count: int | None = None, *, most: int = HANDFUL) -> list[Pick]:
    """Takes candidates in time order, and returns picks in time order."""
    groups = distinct(_presentable(candidates))
    if not groups:
        return []
    size = min(count or min(diary_size(len(groups)) + EXTRA, most), len(groups))
    labels, distances = cluster(_points([group.best for group in groups]), size)
    options = [
        Option(group, int(label), group.best.merit.value - OFF_CENTRE * distances[i, label])
        for i, (group, label) in enumerate(zip(groups, labels, strict=True))
    ]
    options.sort(key=lambda option: -option.worth)
    chosen = _one_for_each_cluster(options, size)
    fair = _show_everyone(chosen, options, may_add=count is None)
    fair.sort(key=lambda option: (option.group.best.taken, option.group.best.id))
    return [Pick(option.group.best, _reasons(option, for_fairness=option not in chosen)) for option in fair]


def _presentable(candidates: Sequence[Candidate]) -> list[Candidate]:
    """With nothing better, one soft picture still tells the day; a screenshot or a black frame does not."""
    sound = [c for c in candidates if c.pinned or c.merit.flaw is None]
    soft = [c for c in candidates if c.merit.flaw == "blurred"]
    return sound or sorted(soft, key=lambda c: -c.merit.value)[:1]


def _points(candidates: Sequence[Candidate]) -> Points:
    feelings = [
        np.mean([[s.scores[HAPPINESS], s.scores[SURPRISE]] for s in c.subjects] or [[0.0, 0.0]], axis=0)
        for c in candidates
    ]
    times = scaled_times(candidates, step=SAME_TIME, shortest=SHORTEST_DAY)
    return np.hstack([times, FEELING * np.round(feelings)])


def _one_for_each_cluster(options: Sequence[Option], size: int) -> list[Option]:
    chosen = [option for option in options if option.group.best.pinned][:size]
    for only_new_clusters in (True, False):
        for option in options:
            if len(chosen) == size:
                return chosen
            covered = only_new_clusters and any(other.cluster == option.cluster for other in chosen)
            if not covered and _fits(option, chosen):
                chosen.append(option)
    return chosen


def _show_everyone(chosen: list[Option], options: Sequence[Option], *, may_add: bool) -> list[Option]:
    """Brings in each member who was there, by the swap that costs least and leaves nobody else out."""
    chosen = list(chosen)
    for member in sorted({name for option in options for name in option.group.best.members}):
        shown = Counter(name for option in chosen for name in option.group.best.members)
        if member in shown:
            continue
        theirs = [o for o in options if member in o.group.best.members and _fits(o, chosen)]
        swaps = [
            (new, old)
            for new in theirs
            for old in chosen
            if not old.group.best.pinned
            and all(shown[name] > 1 for name in old.group.best.members - new.group.best.members)
            and (new.cluster == old.cluster or not may_add)
        ]
        if swaps:
            new, old = max(
                swaps, key=lambda swap: (swap[0].cluster == swap[1].cluster, swap[0].worth - swap[1].worth)
            )
            chosen[chosen.index(old)] = new
        elif may_add:
            chosen += theirs[:1]
    return chosen


def _fits(option: Option, chosen: Sequence[Option]) -> bool:
    return option not in chosen and not repeats_any(option.group.best, [other.group.best for other in chosen])


def _reasons(option: Option, *, for_fairness: bool) -> tuple[str, ...]:
    best, shots = option.group
    extra = {
        "pinned": best.pinned,
        "so that everyone is shown": for_fairness,
        f"the best of {shots} similar shots": shots > 1,
        "the clearest of this day": best.merit.flaw == "blurred" and not best.pinned,
    }
    return (*best.merit.reasons, *(reason for reason, holds in extra.items() if holds))
