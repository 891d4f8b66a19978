"""From other primaries to sRGB: a table to linear light, a matrix, and a table back."""

from functools import cache

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Light = NDArray[np.float64]

STRIP_ROWS = 32  # converted at a time, so that no large temporary array is needed


def srgb_light(signal: Light) -> Light:
    return np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)


def srgb_signal(light: Light) -> Light:
    return np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)


class Conversion:
    def __init__(self, light: Light, matrix: ArrayLike) -> None:
        """`light` is from 0 to 1, for each of 256 or 65,536 signals. `matrix` takes it to linear sRGB."""
        self._to_light, self._matrix = np.rint(light * 65535).astype(np.uint16), np.array(matrix, np.float32)

    def __call__(self, signal: NDArray[np.uint8] | NDArray[np.uint16]) -> NDArray[np.uint8]:
        result = np.empty(signal.shape, np.uint8)
        for top in range(0, len(signal), STRIP_ROWS):
            rows = slice(top, top + STRIP_ROWS)
            light = cv2.transform(cv2.LUT(signal[rows], self._to_light), self._matrix)
            cv2.LUT(light, _to_signal(), result[rows])
        return result


@cache
def _to_signal() -> NDArray[np.uint8]:
    return np.rint(srgb_signal(np.linspace(0, 1, 1 << 16)) * 255).astype(np.uint8)
