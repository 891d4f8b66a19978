"""Unnamed faces that recur."""

import numpy as np
from numpy.typing import NDArray

from fondly.vision.limits import Limits, unit

MOST_FACES = 8000  # the first so many are grouped: time and memory grow with the square of this
FEWEST_PICTURES = 3  # someone seen less often is a passer-by
ROWS = 512  # of the distance matrix, computed at once


def group_unnamed(
    embeddings: NDArray[np.float32], pictures: NDArray[np.integer], limits: Limits
) -> list[NDArray[np.intp]]:
    """The indices of each group, its most typical face first and the largest group first.

    A group is what lies near one middle, so a chain of look-alikes can't join two people.
    """
    embeddings = unit(embeddings[:MOST_FACES])
    alike = _neighbours(embeddings, limits.group)
    free = np.asarray(embeddings.any(axis=1))
    company = alike.sum(axis=1)
    groups = []
    for seed in np.argsort(-company, kind="stable"):
        if company[seed] < FEWEST_PICTURES or not free[seed]:
            continue
        core = _nearest(embeddings, pictures, alike[seed] & free, embeddings[seed])
        middle = unit(embeddings[core].sum(axis=0))
        near = np.linalg.norm(embeddings - middle, axis=1) <= limits.group
        group = _nearest(embeddings, pictures, near & free, middle)
        if len(group) >= FEWEST_PICTURES:
            groups.append(group)
            free[group] = False
    return sorted(groups, key=len, reverse=True)


def _neighbours(embeddings: NDArray[np.float32], distance: float) -> NDArray[np.bool_]:
    alike = np.zeros((len(embeddings), len(embeddings)), bool)
    for start in range(0, len(embeddings), ROWS):
        part = slice(start, start + ROWS)
        squared = 2 - 2 * embeddings[part] @ embeddings.T
        alike[part] = np.sqrt(squared.clip(0)) <= distance
    return alike


def _nearest(
    embeddings: NDArray[np.float32],
    pictures: NDArray[np.integer],
    among: NDArray[np.bool_],
    middle: NDArray[np.float32],
) -> NDArray[np.intp]:
    """Of each picture, the one face nearest to `middle`; the nearest first."""
    faces = np.flatnonzero(among)
    faces = faces[np.argsort(np.linalg.norm(embeddings[faces] - middle, axis=1), kind="stable")]
    return faces[np.sort(np.unique(pictures[faces], return_index=True)[1])]
