"""Shows each training face as another camera, light and detector might have given it."""

import cv2
import numpy as np
from numpy.typing import NDArray

from fondly.training.emotion import window
from fondly.vision.alignment import similarity

Grey = NDArray[np.float32]

TURN = 6.0  # degrees; this and the next three are standard deviations, about twice the detector's error
ZOOM = 0.07  # log of the scale
STRETCH = 0.04  # log of the width over the height
SHIFT = 1.5  # pixels of the window
GAMMA = 0.3  # standard deviation of its log
SIDE_LIGHT = 0.25  # standard deviation of the gain at the window's edge
COVERED = 0.25  # the share of faces that get a patch, as from a hand, a cup or a fringe
_RAMP = np.linspace(-1, 1, window.SIDE, dtype=np.float32)


def augmented(grey: NDArray[np.uint8], points: NDArray[np.float32], rng: np.random.Generator) -> Grey:
    face = _covered(_refocused(_relit(_reframed(grey, points, rng), rng), rng), rng)
    return face[:, ::-1] if rng.random() < 0.5 else face


def _reframed(grey: NDArray[np.uint8], points: NDArray[np.float32], rng: np.random.Generator) -> Grey:
    centre = (window.SIDE - 1) / 2
    jitter = np.array(cv2.getRotationMatrix2D((0, 0), rng.normal(0, TURN), np.exp(rng.normal(0, ZOOM))))
    jitter[0] *= np.exp(rng.normal(0, STRETCH))
    jitter[:, 2] = centre - jitter[:, :2].sum(axis=1) * centre + rng.normal(0, SHIFT, 2)
    matrix = jitter @ np.vstack([similarity(points, window.POINTS), (0, 0, 1)])
    size = (window.SIDE, window.SIDE)
    face = cv2.warpAffine(grey, matrix, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return face.astype(np.float32)


def _relit(face: Grey, rng: np.random.Generator) -> Grey:
    face = np.asarray(255 * (face / 255) ** float(np.exp(rng.normal(0, GAMMA))), np.float32)
    if rng.random() < 0.5:
        across, down = rng.normal(0, SIDE_LIGHT, 2).tolist()
        face = face * np.exp(across * _RAMP + down / 2 * _RAMP[:, None])
    return np.minimum(face, 255)


def _refocused(face: Grey, rng: np.random.Generator) -> Grey:
    """Small and soft faces are common in group photos; large ones are crisper than any in FER2013."""
    draw = rng.random()
    soft = np.asarray(cv2.GaussianBlur(face, (0, 0), rng.uniform(0.5, 1.3)), np.float32)
    if draw < 0.25:
        face = soft
    elif draw < 0.55:
        face = face + rng.uniform(0.2, 1.0) * (face - soft)
    if rng.random() < 0.2:
        face = face + rng.uniform(1, 6) * rng.standard_normal(face.shape, dtype=np.float32)
    return face


def _covered(face: Grey, rng: np.random.Generator) -> Grey:
    if rng.random() < COVERED:
        height, width = rng.integers(6, 18, 2)
        top, left = rng.integers(0, window.SIDE - 6, 2)
        face[top : top + height, left : left + width] = face.mean() + face.std() * rng.normal()
    return face
