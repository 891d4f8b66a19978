"""The emotion CNN, wherever it runs."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray


class Reading(NamedTuple):
    scores: NDArray[np.float32]  # one row for each crop, in the order of `EMOTIONS`, summing to 1
    model: str  # the name and version of the model that answered


class Classifier(Protocol):
    def classify(self, crops: NDArray[np.uint8]) -> Reading:
        """Reads a batch of face crops, as the faces stage aligns them."""
