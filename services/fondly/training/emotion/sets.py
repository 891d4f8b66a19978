"""The faces to train on, to calibrate on, and to report on."""

import math
from pathlib import Path

import numpy as np

from fondly.training.emotion.labelled import SHARES, Labelled, read_labels, split


def divide(
    folder: Path, validation: Path | None, test: Path | None, limit: int | None, seed: int
) -> list[list[Labelled]]:
    """A set that has no folder of its own is held out from `folder`. Each takes its share of `limit`."""
    own = (None, validation, test)
    shares = tuple(0 if given else share for given, share in zip(own, SHARES, strict=True))
    parts = split(read_labels(folder), shares, seed)
    rng = np.random.default_rng(seed)
    sets = []
    for given, part, share in zip(own, parts, SHARES, strict=True):
        faces = read_labels(given) if given else part
        most = math.ceil(limit * share) if limit else None
        sets.append([faces[index] for index in np.sort(rng.permutation(len(faces))[:most])])
    return sets
