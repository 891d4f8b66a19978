"""Turns, scales and crops a face so that its five points land where a network expects them."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray


class Framing(NamedTuple):
    side: int  # pixels
    points: tuple[tuple[float, float], ...]  # where the detector's five points belong

    def at(self, side: int) -> "Framing":
        return Framing(side, tuple((x * side / self.side, y * side / self.side) for x, y in self.points))


# dlib's own chip, as YuNet's points fall in it.
DLIB_CHIP = Framing(150, ((47.2, 44.6), (101.2, 45.1), (73.3, 75.8), (48.4, 98.9), (97.5, 99.8)))
# What ArcFace, SFace and most other published embedders expect.
ARCFACE_CHIP = Framing(112, ((38.29, 51.70), (73.53, 51.50), (56.03, 71.74), (41.55, 92.37), (70.73, 92.20)))
# What expression classifiers are given: the median framing of FER2013, on which most are trained.
EXPRESSION_CROP = Framing(112, ((34.5, 43.0), (76.5, 43.0), (55.5, 65.5), (38.0, 84.5), (73.0, 84.5)))


def similarity(source: ArrayLike, target: ArrayLike) -> NDArray[np.float64]:
    """The 2 x 3 turn, scale and shift that takes `source` nearest to `target`, by least squares."""
    a, b = (np.asarray(points, dtype=np.float64) @ (1, 1j) for points in (source, target))
    centred = a - a.mean()
    turn = np.vdot(centred, b - b.mean()) / max(np.vdot(centred, centred).real, 1e-6)
    shift = b.mean() - turn * a.mean()
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])


def align(pixels: NDArray[np.uint8], points: NDArray[np.float32], framing: Framing) -> NDArray[np.uint8]:
    return warped(pixels, similarity(points, framing.points), framing.side, cv2.BORDER_REPLICATE)


def warped(
    pixels: NDArray[np.uint8], matrix: NDArray[np.float64], side: int, border: int
) -> NDArray[np.uint8]:
    """A large face is sampled finely and then averaged down, so that skin and hair don't alias."""
    scale = float(np.hypot(*matrix[0, :2]))
    fineness = 1 if scale > 0.5 else 2
    matrix = matrix * fineness
    matrix[:, 2] += (fineness - 1) / 2
    flags = cv2.INTER_CUBIC if scale > 1.5 else cv2.INTER_LINEAR
    crop = cv2.warpAffine(pixels, matrix, (side * fineness, side * fineness), flags=flags, borderMode=border)
    return np.asarray(cv2.resize(crop, (side, side), interpolation=cv2.INTER_AREA), np.uint8)
