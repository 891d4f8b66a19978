"""The paper's 12 voice audio levels (VAL), from 8 kHz mono."""

import numpy as np
from numpy.typing import NDArray

from fondly.measures.tables import Table, smoothed, with_changes

RATE = 8000
PEAKS_PER_SECOND = 10  # the shortest window, 100 ms; the longer ones are whole numbers of it
WINDOWS_MS = (100, 500, 1000)
AVERAGED = (7, 9)  # windows in the moving average


def halve_rate(samples: NDArray[np.float32]) -> NDArray[np.float32]:
    """From the 16 kHz that laughter needs to the paper's 8 kHz, through a windowed-sinc low-pass."""
    taps = np.sinc(np.arange(-15, 16) / 2) * np.hamming(31)
    return np.convolve(samples, (taps / taps.sum()).astype(np.float32), "same")[::2].astype(np.float32)


def peaks(samples: NDArray[np.float32]) -> Table:
    """The greatest absolute amplitude in each 100 ms of whole seconds of sound."""
    return np.asarray(np.abs(samples).reshape(-1, RATE // PEAKS_PER_SECOND).max(axis=1))


def absolute_level(short_peaks: Table, window_ms: int, count: int) -> Table:
    """A-VAL: the peak of each window, averaged over `count` windows, summed over each second."""
    window_peaks = short_peaks.reshape(-1, window_ms * PEAKS_PER_SECOND // 1000).max(axis=1)
    return np.asarray(smoothed(window_peaks, [1] * count).reshape(-1, 1000 // window_ms).sum(axis=1))


def voice_levels(short_peaks: Table) -> Table:
    """A row for each second, in the order of `VOICE_FEATURES`."""
    levels = [absolute_level(short_peaks, window, count) for window in WINDOWS_MS for count in AVERAGED]
    return with_changes(np.stack(levels, axis=1))
