"""The paper's 12 degrees of gazing (DoG). A small value means that the view hardly changes."""

from collections import deque
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from fondly.measures.tables import Table, with_changes

TICKS_PER_SECOND = 4
LAGS = (1, 2)  # in ticks: 250 and 500 ms
LEVELS = (8, 64, 256)


def histogram(grey: NDArray[np.uint8]) -> Table:
    """The share of pixels at each of 256 levels, so that a video's size doesn't matter."""
    return (np.bincount(grey.ravel(), minlength=256) / grey.size).astype(np.float32)


def differences(before: Table, after: Table) -> Table:
    """The sum of absolute differences between two histograms, at each number of levels."""
    return np.array([np.abs((after - before).reshape(n, -1).sum(axis=1)).sum() for n in LEVELS], np.float32)


def exact_gaze(histograms: Iterable[Table], seconds: int) -> Table:
    """From the frame on show at every tick, the closing one included. In the order of `GAZE_FEATURES`."""
    sums = np.zeros((seconds, len(LAGS), len(LEVELS)), np.float32)
    earlier: deque[Table] = deque(maxlen=max(LAGS))
    for tick, now in enumerate(histograms):
        for column, lag in enumerate(LAGS):
            if tick and tick % lag == 0:
                sums[(tick - lag) // TICKS_PER_SECOND, column] += differences(earlier[-lag], now)
        earlier.append(now)
    return with_changes(sums.reshape(seconds, -1))


def estimated_gaze(times: NDArray[np.float64], histograms: list[Table], seconds: int) -> Table:
    """From frames further apart. A wandering view drifts by about the square root of the time between them."""
    sums = np.zeros((seconds, len(LAGS), len(LEVELS)), np.float32)
    if len(times) > 1:
        gaps = np.maximum(np.diff(times) * TICKS_PER_SECOND, 1)
        per_tick = np.array(list(map(differences, histograms[:-1], histograms[1:]))) / np.sqrt(gaps)[:, None]
        spanning = np.clip(np.searchsorted(times, np.arange(seconds) + 0.5) - 1, 0, len(gaps) - 1)
        for column, lag in enumerate(LAGS):
            sums[:, column] = per_tick[spanning] * np.sqrt(lag) * TICKS_PER_SECOND / lag
    return with_changes(sums.reshape(seconds, -1))
