"""Whether two pictures are copies of one, or nearly the same view. A fingerprint is a tiny thumbnail."""

import hashlib
import itertools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

SIDE, TINT_SIDE = 24, 4  # cells of brightness, and of colour
SAME_PICTURE = 4  # grey levels that resizing and recompressing change any one cell by, at most
SAME_TINT = 6  # the same for colour, which a stripped colour profile shifts
BLANK = 5.0  # a picture whose cells deviate less has nothing to be recognised by
NEAR_DUPLICATE = 0.3  # of `distances`: a burst, a small shift of the camera, another exposure
SHIFT = 2  # cells by which two views may be offset, each way
TINT_APART = 0.5  # the difference in colour, over brightness, that adds 1 to a distance
KEYS, KEY_STEP = 6, 3.0  # grids, and grey levels between their lines

_CELLS = np.arange(SIDE)


def _smoothing(deviation: float) -> NDArray[np.float32]:
    weights = np.exp(-((_CELLS - _CELLS[:, None]) ** 2) / (2 * deviation**2))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


_FINE, _COARSE = _smoothing(0.9), _smoothing(4)
_WAVES = np.cos(np.pi * np.arange(4)[:, None] * (_CELLS + 0.5) / SIDE) * 2 / SIDE


def fingerprint(rgb: NDArray[np.uint8]) -> str:
    import cv2

    from fondly.vision.scaling import shrunk

    cells = cv2.resize(shrunk(rgb, 640).astype(np.float32), (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    planes = cv2.cvtColor(cells / 255, cv2.COLOR_RGB2YCrCb) * 255
    tint = cv2.resize(planes[..., 1:], (TINT_SIDE, TINT_SIDE), interpolation=cv2.INTER_AREA)
    return np.append(planes[..., 0], tint).round().clip(0, 255).astype(np.uint8).tobytes().hex()


def distances(fingerprints: Sequence[str]) -> NDArray[np.float32]:
    """For each pair: 0 for the same view, about 0.8 for unrelated ones.

    One minus the best correlation of their shapes over small shifts, plus their difference in colour.
    Broad shading is left out, or all pictures with sky above ground would be alike.
    """
    grey, tint = _unpacked(fingerprints)
    shapes = _FINE @ grey @ _FINE.T - _COARSE @ grey @ _COARSE.T
    inner = SIDE - 2 * SHIFT
    middle = _unit(shapes[:, SHIFT:-SHIFT, SHIFT:-SHIFT])
    best = np.zeros((len(grey), len(grey)), np.float32)
    for top, left in itertools.product(range(2 * SHIFT + 1), repeat=2):
        np.maximum(best, middle @ _unit(shapes[:, top : top + inner, left : left + inner]).T, out=best)
    colour = (tint.mean(axis=(1, 2)) - 128) / (grey.mean(axis=(1, 2))[:, None] + BLANK)
    apart = 1 - np.maximum(best, best.T) + np.linalg.norm(colour - colour[:, None], axis=2) / TINT_APART
    np.fill_diagonal(apart, 0)
    return np.asarray(apart.clip(0), np.float32)


def is_copy(first: str, second: str) -> bool:
    """Resized, recompressed, retagged, turned or mirrored. Blank pictures are never copies."""
    grey, tint = _unpacked([first, second])
    return bool(grey.std(axis=(1, 2)).min() >= BLANK) and any(
        np.abs(turned - grey[1]).max() <= SAME_PICTURE and np.abs(turned_tint - tint[1]).max() <= SAME_TINT
        for turned, turned_tint in zip(_orientations(grey[0]), _orientations(tint[0]), strict=True)
    )


def copy_keys(fingerprint: str) -> list[str]:
    """Copies almost always share one of these, and other pictures rarely do: candidates for `is_copy`.

    The sizes of the broadest waves in a picture don't change when it is turned or mirrored. They are
    rounded on several offset grids, so that a value near one grid's line is safe in the others.
    """
    grey = _unpacked([fingerprint])[0][0]
    if grey.std() < BLANK:
        return []
    waves = np.abs(_WAVES @ grey @ _WAVES.T)
    waves[0, 0] /= 8  # four times the mean, which encoders shift the most
    sizes = np.append(np.maximum(waves, waves.T)[np.triu_indices(4)], np.minimum(waves, waves.T)[0, 1:])
    cells = (np.floor(sizes / KEY_STEP + grid / KEYS).astype(np.uint8) for grid in range(KEYS))
    return [hashlib.sha256(bytes([grid, *cell])).hexdigest()[:16] for grid, cell in enumerate(cells)]


def _unpacked(fingerprints: Sequence[str]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    cells = np.frombuffer(bytes.fromhex("".join(fingerprints)), np.uint8).astype(np.float32)
    grey, tint = np.split(cells.reshape(-1, SIDE**2 + 2 * TINT_SIDE**2), [SIDE**2], axis=1)
    return grey.reshape(-1, SIDE, SIDE), tint.reshape(-1, TINT_SIDE, TINT_SIDE, 2)


def _unit(shapes: NDArray[np.float32]) -> NDArray[np.float32]:
    rows = shapes.reshape(len(shapes), shapes.shape[1] * shapes.shape[2])
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1))


def _orientations(cells: NDArray[np.float32]) -> list[NDArray[np.float32]]:
    return [np.rot90(side, turns) for side in (cells, cells[::-1]) for turns in range(4)]
