"""Figures with 95% intervals."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.stats import binomtest


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        """`f"{estimate:.1%}"` gives `91.0% (89.5% to 92.3%)`."""
        value, low, high = (format(part, spec or ".3f") for part in self)
        return f"{value} ({low} to {high})"

    def __str__(self) -> str:
        return format(self)


def wilson(hits: int, trials: int) -> Estimate:
    """A proportion of independent trials."""
    return Estimate(hits / trials, *binomtest(int(hits), int(trials)).proportion_ci(method="wilson"))


def bootstrap(statistic: Callable[..., float], *columns, groups=None, rounds: int = 1000) -> Estimate:
    """`statistic(*columns)` over resampled rows. Rows of one group, such as one person, are drawn together."""
    arrays = [np.asarray(column) for column in columns]
    groups = np.arange(len(arrays[0])) if groups is None else np.unique(groups, return_inverse=True)[1]
    count, rng = groups.max() + 1, np.random.default_rng(0)
    values = []
    for _ in range(rounds):
        times_drawn = np.bincount(rng.integers(count, size=count), minlength=count)
        rows = np.repeat(np.arange(len(groups)), times_drawn[groups])
        values.append(statistic(*(array[rows] for array in arrays)))
    return Estimate(float(statistic(*arrays)), *np.nanpercentile(values, (2.5, 97.5)).tolist())
