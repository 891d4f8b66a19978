"""Folding bursts and retakes into their best shot."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fondly.ranking.candidate import Candidate
from fondly.vision import likeness

RUN = 256  # pictures compared at once. Repeats further apart in time are caught among the picks.


class Group(NamedTuple):
    best: Candidate
    shots: int


def distinct(candidates: Sequence[Candidate]) -> list[Group]:
    """One group for each set of near-duplicates, in time order."""
    return [
        group for start in range(0, len(candidates), RUN) for group in _fold(candidates[start : start + RUN])
    ]


def repeats_any(candidate: Candidate, others: Sequence[Candidate]) -> bool:
    distances = likeness.distances([c.fingerprint for c in (candidate, *others)])
    return bool((distances[0, 1:] <= likeness.NEAR_DUPLICATE).any())


def _fold(run: Sequence[Candidate]) -> list[Group]:
    alike = likeness.distances([c.fingerprint for c in run]) <= likeness.NEAR_DUPLICATE
    np.fill_diagonal(alike, True)
    free = np.ones(len(run), dtype=bool)
    shots = {}
    for i in sorted(range(len(run)), key=lambda i: (not run[i].pinned, -run[i].merit.value)):
        if free[i] or run[i].pinned:
            shots[i] = max(1, int((alike[i] & free).sum()))
            free &= ~alike[i]
    return [Group(run[i], shots[i]) for i in sorted(shots)]
