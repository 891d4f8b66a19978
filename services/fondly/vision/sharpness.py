"""Sharpness as the width of the crispest edges, which does not depend on contrast or on how much is shown."""

import cv2
import numpy as np
from numpy.typing import NDArray

# Rows and columns of one step, and the steps that span a soft edge. Camera shake blurs one direction only.
DIRECTIONS = ((0, 1, 8), (1, 0, 8), (1, 1, 6), (1, -1, 6))
REACH = 8  # pixels that the longest span covers
NOISE = (1.5, 3.5)  # grey levels that grain adds to a tile's steepest step, at least and at most
ABOVE_NOISE = 6  # a rise of fewer times the noise is no edge
FAINT = 0.2  # a tile with less than this share of the picture's contrast has no edge to measure
CRISPEST = 15  # percentile of the tiles: the subject may be a small part of a soft picture
WIDEST = 8.0  # pixels


def edge_width(grey: NDArray[np.uint8], tile: int) -> float:
    """In pixels, in the worst direction: an edge's whole rise over its steepest step."""
    rows, columns = (side - 2 * REACH for side in grey.shape)
    if min(rows, columns) < 2:
        return WIDEST
    tile = min(tile, rows, columns)
    rows, columns = rows // tile * tile, columns // tile * tile

    def steepest(down: int, across: int, steps: int) -> NDArray[np.float32]:
        before, after = (
            grey[REACH + n * down :, REACH + n * across :][:rows, :columns]
            for n in (steps // 2 - steps, steps // 2)
        )
        bands = cv2.absdiff(before, after).reshape(-1, tile, columns).max(axis=1)
        return np.asarray(bands.reshape(-1, tile).max(axis=1), np.float32)

    widths = []
    for down, across, steps in DIRECTIONS:
        rise, step = steepest(down, across, steps), steepest(down, across, 1)
        noise = min(max(_rank(step, 10) / 2, NOISE[0]), NOISE[1])
        edged = rise >= min(max(FAINT * _rank(rise, 95), ABOVE_NOISE * noise), rise.max())
        width = np.hypot(down, across) ** 0.5 * (rise[edged] + noise) / np.maximum(step[edged] - noise, 0.1)
        widths.append(_rank(width, CRISPEST))
    return min(max(widths), WIDEST)


def _rank(values: NDArray[np.float32], percentile: int) -> float:
    """A twentieth of the cost of `np.percentile`, which would be most of the cost for a face."""
    return float(np.sort(values)[len(values) * percentile // 100])
