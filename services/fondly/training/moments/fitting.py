"""One estimator: undersampling, feature selection, a random forest and its 10-fold F-measure."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold

from fondly.measures.tables import Table
from fondly.scoring.forest import Forest
from fondly.training.moments.subset import select_features

Labels = NDArray[np.bool_]

FOLDS = 10  # so each class needs at least this many seconds
TREES = 100
LEAF_SECONDS = 5  # the fewest in a leaf: neighbouring seconds are near copies, and would be learnt by heart
SEED = 0


class Fit(NamedTuple):
    forest: Forest
    features: list[int]
    rows: NDArray[np.intp]  # the seconds left after undersampling
    f_measure: float  # with the features selected anew inside each fold
    f_measure_all: float  # with all 12


def undersample(labels: Labels) -> NDArray[np.intp]:
    """All rows of the rarer class, and as many of the other at random."""
    rare, common = sorted((np.flatnonzero(labels), np.flatnonzero(~labels)), key=len)
    return np.sort(
        np.concatenate([rare, np.random.default_rng(SEED).choice(common, len(rare), replace=False)])
    )


def f_measure(labels: Labels, likelihood: Table) -> float:
    return float(f1_score(labels, likelihood > 0.5, zero_division=0))


def fit(table: Table, labels: Labels) -> Fit:
    rows = undersample(labels)
    table, labels = table[rows], labels[rows]
    selected, every = np.zeros((2, len(rows)), np.float32)
    for train, test in StratifiedKFold(FOLDS, shuffle=True, random_state=SEED).split(table, labels):
        seen = table[train], labels[train]
        selected[test] = grow(*seen, select_features(*seen)).likelihood(table[test])
        every[test] = grow(*seen, list(range(table.shape[1]))).likelihood(table[test])
    features = select_features(table, labels)
    return Fit(
        grow(table, labels, features), features, rows, f_measure(labels, selected), f_measure(labels, every)
    )


def grow(table: Table, labels: Labels, features: list[int]) -> Forest:
    model = RandomForestClassifier(TREES, min_samples_leaf=LEAF_SECONDS, random_state=SEED)
    return as_arrays(model.fit(table[:, features], labels), features)


def as_arrays(model: RandomForestClassifier, features: list[int]) -> Forest:
    trees = [estimator.tree_ for estimator in model.estimators_]
    sizes = [tree.node_count for tree in trees]
    roots = np.cumsum([0, *sizes[:-1]])
    left, right, feature, threshold, value = (
        np.concatenate([getattr(tree, name) for tree in trees])
        for name in ("children_left", "children_right", "feature", "threshold", "value")
    )
    leaf, own, offset = left < 0, np.arange(len(left)), np.repeat(roots, sizes)
    rounded = threshold.astype(
        np.float32
    )  # downwards, so that every float32 falls on the same side as before
    return Forest(
        roots=roots.astype(np.int32),
        left=np.where(leaf, own, left + offset).astype(np.int32),
        right=np.where(leaf, own, right + offset).astype(np.int32),
        feature=np.array(features, np.int8)[np.maximum(feature, 0)],
        threshold=np.where(rounded > threshold, np.nextafter(rounded, np.float32(-np.inf)), rounded),
        yes=value[:, 0, 1] > value[:, 0, 0],
    )
