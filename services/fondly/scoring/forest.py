"""A random forest as plain arrays: loading it runs no code, and predicting needs no scikit-learn."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fondly.measures.tables import Arrays, Table

ROWS_AT_ONCE = 2000  # bounds the rows-by-trees arrays on a long video


@dataclass(frozen=True)
class Forest(Arrays):
    """The nodes of all trees in one list. A leaf is its own left and right child."""

    roots: NDArray[np.int32]
    left: NDArray[np.int32]  # taken when the feature is at most the threshold
    right: NDArray[np.int32]
    feature: NDArray[np.int8]  # a column of the table
    threshold: NDArray[np.float32]
    yes: NDArray[np.bool_]  # a leaf's vote

    def likelihood(self, table: Table) -> Table:
        """For each row, the share of trees that vote yes."""
        parts = [
            self._votes(table[first : first + ROWS_AT_ONCE]) for first in range(0, len(table), ROWS_AT_ONCE)
        ]
        return np.concatenate(parts).astype(np.float32)

    def _votes(self, table: Table) -> Table:
        rows, nodes = np.arange(len(table))[:, None], np.tile(self.roots, (len(table), 1))
        while (self.left[nodes] != nodes).any():
            low = table[rows, self.feature[nodes]] <= self.threshold[nodes]
            nodes = np.where(low, self.left[nodes], self.right[nodes])
        return np.asarray(self.yes[nodes].mean(axis=1))
