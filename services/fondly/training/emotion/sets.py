"""The faces to train on, to calibrate on, and to report on."""

from pathlib import Path

import numpy as np

from fondly.training.emotion.labelled import SHARES, Labelled, read_labels, split


def divide(
    folder: Path, validation: Path | None, test: Path | None, limit: int | None, seed: int
) -> list[list[Labelled]]:
    """A set that has no folder of its own is held out from `folder`. `limit` caps each set, at random."""
    own = (None, validation, test)
    shares = tuple(0 if given else share for given, share in zip(own, SHARES, strict=True))
    parts = split(read_labels(folder), shares, seed)
    rng = np.random.default_rng(seed)
    sets = (read_labels(given) if given else part for given, part in zip(own, parts, strict=True))
    return [[faces[index] for index in np.sort(rng.permutation(len(faces))[:limit])] for faces in sets]
