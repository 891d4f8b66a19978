"""Correlation-based feature subset selection (Hall, 1999) with greedy forward search."""

import numpy as np
from numpy.typing import NDArray

from fondly.measures.tables import Table

BINS = 8  # of equal count; a change from the second before matters at both its ends, which Pearson's r misses


def symmetrical_uncertainty(a: NDArray[np.intp], b: NDArray[np.intp]) -> float:
    """Hall's correlation of two discrete variables: 0 if independent, 1 if either gives the other."""
    apart = _entropy(a) + _entropy(b)
    return 2 * (apart - _entropy(a * (b.max() + 1) + b)) / apart if apart else 0.0


def subset_merit(with_label: NDArray[np.float64], among: NDArray[np.float64], subset: list[int]) -> float:
    """High for features that each follow the label and don't follow one another."""
    return float(with_label[subset].sum() / np.sqrt(among[np.ix_(subset, subset)].sum()))


def select_features(table: Table, labels: NDArray[np.bool_]) -> list[int]:
    edges = np.quantile(table, np.arange(1, BINS) / BINS, axis=0)
    columns = [np.searchsorted(edge, column) for edge, column in zip(edges.T, table.T, strict=True)]
    with_label = np.array([symmetrical_uncertainty(column, labels.astype(np.intp)) for column in columns])
    among = np.array([[symmetrical_uncertainty(a, b) for b in columns] for a in columns])
    np.fill_diagonal(among, 1)
    chosen: list[int] = []
    best = -1.0
    while rest := [index for index in range(len(columns)) if index not in chosen]:
        merit, index = max((subset_merit(with_label, among, [*chosen, index]), index) for index in rest)
        if merit <= best:
            break
        best, chosen = merit, [*chosen, index]
    return sorted(chosen)


def _entropy(values: NDArray[np.intp]) -> float:
    shares = np.unique(values, return_counts=True)[1] / len(values)
    return float(-(shares * np.log2(shares)).sum())
