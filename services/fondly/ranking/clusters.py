"""The k-means step that REDES, its baselines and `best` share."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fondly.ranking.candidate import Candidate

Points = NDArray[np.float64]
SEED = 0  # so that a diary doesn't reshuffle
RESTARTS, ROUNDS = 10, 100


class Clusters(NamedTuple):
    labels: NDArray[np.intp]  # for each point
    distances: Points  # from each point to each centre


def diary_size(photos: int) -> int:
    """The paper's k: the root of half the photos, rounded, and at least 1."""
    return max(1, math.floor(math.sqrt(photos / 2) + 0.5))


def scaled_times(candidates: Sequence[Candidate], *, step: float = 0, shortest: float = 0) -> Points:
    """A column from 0 at the first picture to 1 at the last, or at `shortest` seconds if that is later."""
    first = min(candidate.taken for candidate in candidates)
    seconds = np.array([[(candidate.taken - first).total_seconds()] for candidate in candidates])
    if step:
        seconds -= seconds % step
    scaled: Points = seconds / (max(seconds.max(), shortest) or 1.0)
    return scaled


def cluster(points: Points, k: int) -> Clusters:
    """Fewer than `k` clusters only where there are fewer distinct points."""
    centres = np.unique(points.round(9), axis=0)
    if k == 1:
        centres = points.mean(axis=0, keepdims=True)
    elif k < len(centres):
        centres = _centres(points, k)
    distances = np.stack([np.linalg.norm(points - centre, axis=1) for centre in centres], axis=1)
    return Clusters(distances.argmin(axis=1), distances)


def _centres(points: Points, k: int) -> Points:
    """OpenCV's k-means++, since scikit-learn's takes a second to import and 20 times as long on a day."""
    import cv2

    cv2.setRNGSeed(SEED)  # of this thread alone
    until = (cv2.TERM_CRITERIA_MAX_ITER | cv2.TERM_CRITERIA_EPS, ROUNDS, 0)
    rows, labels = points.astype(np.float32), np.zeros(len(points), np.int32)
    return np.asarray(cv2.kmeans(rows, k, labels, until, RESTARTS, cv2.KMEANS_PP_CENTERS)[2], np.float64)
