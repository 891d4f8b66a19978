"""Turning a network's logits into scores that mean what they say, on the validation faces."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

ADJUSTMENTS = np.linspace(0, 1, 21)  # from trusting the training set's class sizes to undoing them
ACCURACY_PRICE = 0.005  # what we give up on the validation faces for better recall of rare expressions


class Calibration(NamedTuple):
    """The scores are softmax((logits + offsets) / temperature)."""

    offsets: NDArray[np.float64]
    temperature: float


def calibrate(
    logits: NDArray[np.float32], labels: NDArray[np.intp], shares: NDArray[np.float64]
) -> Calibration:
    """`shares` are those of the classes in training. Other photos won't share them, so they are partly undone."""
    rarity = np.where(shares > 0, -np.log(shares.clip(1e-9)), 0)
    accuracy = np.array([((logits + a * rarity).argmax(axis=1) == labels).mean() for a in ADJUSTMENTS])
    offsets = ADJUSTMENTS[accuracy >= accuracy.max() - ACCURACY_PRICE].max() * rarity

    def loss(temperature: float) -> float:
        return -float(
            log_softmax((logits + offsets) / temperature, axis=1)[range(len(labels)), labels].mean()
        )

    return Calibration(offsets, float(minimize_scalar(loss, bounds=(0.25, 4)).x))
