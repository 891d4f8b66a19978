"""The two papers' tests of their methods against people's ratings."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from scipy import stats

from fondly.ratings.rated import Rated

Finding = dict[str, Any]
LEAST = 3  # observations, below which no test says anything


def correlations(rated: Sequence[Rated]) -> Iterator[Finding]:
    """Pearson's r between the ratings and each score that varies."""
    pairs = defaultdict(list)
    for picture in rated:
        for name, score in {"merit": picture.merit, **picture.in_video, **picture.factors}.items():
            pairs[name].append((score, picture.stars))
    for name, observed in pairs.items():
        if len(observed) >= LEAST and np.ptp(observed, axis=0).min() > 1e-9:
            r, p = stats.pearsonr(*np.transpose(observed))
            yield {"test": "correlation", "score": name, "n": len(observed), "r": float(r), "p": float(p)}


def comparisons(ratings: Iterable[tuple[object, str, int]]) -> Iterator[Finding]:
    """One-way ANOVA over the methods, and a paired t-test of each two. Takes (sitting, method, stars)."""
    methods: dict[str, dict[object, int]] = defaultdict(dict)
    for sitting, method, stars in ratings:
        methods[method][sitting] = stars
    groups = {method: list(methods[method].values()) for method in sorted(methods)}
    for method, group in groups.items():
        yield {"test": "mean", "method": method, "n": len(group), "stars": float(np.mean(group))}
    tested = [group for group in groups.values() if len(group) >= LEAST]
    if len(tested) > 1 and any(np.ptp(group) for group in tested):
        f, p = stats.f_oneway(*tested)
        yield {"test": "anova", "n": sum(map(len, tested)), "f": float(f), "p": float(p)}
    for a, b in itertools.combinations(groups, 2):
        gaps = [stars - methods[b][sitting] for sitting, stars in methods[a].items() if sitting in methods[b]]
        if len(gaps) >= LEAST and np.ptp(gaps):
            t, p = stats.ttest_1samp(gaps, 0)
            yield {"test": "paired t", "methods": [a, b], "n": len(gaps), "t": float(t), "p": float(p)}
