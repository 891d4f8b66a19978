"""How a picture or a video frame looks. Each function takes RGB of any size and gives 0 (bad) to 1 (good)."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from fondly.events.results import Quality
from fondly.vision.graphics import photographic
from fondly.vision.scaling import grey_of, shrunk
from fondly.vision.sharpness import edge_width

VIEWED = 640  # pixels of the long side: blur that can't be seen at this size spoils no diary
THUMBNAIL = 256  # pixels; a smaller picture is judged as if enlarged to this
WIDTHS, SHARPNESS = (1.4, 3.3, 5.2), (1.0, 0.35, 0.0)  # edge widths in pixels, and their scores

# Grey levels and their scores: of the brightest parts, of the mean, and of the darkest parts.
HIGHLIGHTS = ((20, 65, 150), (0.0, 0.25, 1.0))
MIDTONES = ((3, 14, 75, 185, 235, 250), (0.0, 0.25, 1.0, 1.0, 0.25, 0.0))
SHADOWS = ((110, 185, 230), (1.0, 0.25, 0.0))

TILTS = (2.5, 10.0)  # degrees from which a tilt is noticed, and at which it is plain
STEEPEST = 25  # degrees; lines beyond this are diagonals
LINED = (0.1, 0.3)  # the share of the edges at one tilt from which it may be, and surely is, the camera's
VISIBLE = (8, 40)  # grey levels of contrast in a patch that show nothing, and something


def measure(
    rgb: NDArray[np.uint8], *, has_camera: bool = True, faces: Sequence[NDArray[np.uint8]] = ()
) -> Quality:
    """A well-lit face redeems a dark room. A dark face never counts against a picture: it may be the skin."""
    rgb = shrunk(rgb, VIEWED)
    return Quality(
        sharpness=round(sharpness(rgb), 3),
        exposure=round(max([exposure(rgb), *(0.8 * exposure(face) for face in faces)]), 3),
        level=round(level(rgb), 3),
        detail=round(detail(rgb), 3),
        photographic=round(photographic(rgb, has_camera=has_camera), 3),
    )


def sharpness(rgb: NDArray[np.uint8]) -> float:
    enlarged = max(THUMBNAIL / max(rgb.shape[:2]), 1)
    return float(np.interp(edge_width(_grey(rgb, VIEWED), tile=40) * enlarged, WIDTHS, SHARPNESS))


def exposure(rgb: NDArray[np.uint8]) -> float:
    grey = _grey(rgb, 160)
    shadows, highlights = np.percentile(grey, (2, 98))
    scores = (
        np.interp(highlights, *HIGHLIGHTS),
        np.interp(grey.mean(), *MIDTONES),
        np.interp(shadows, *SHADOWS),
    )
    return float(min(scores))


def detail(rgb: NDArray[np.uint8]) -> float:
    """The share of the picture that holds something, at a size where noise and grain have averaged out."""
    contrast = cv2.morphologyEx(_grey(rgb, 80), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return min(float(np.interp(contrast, VISIBLE, (0, 1)).mean()) / 0.6, 1)


def level(rgb: NDArray[np.uint8]) -> float:
    """Perspective tilts some lines. Only a tilted camera tilts them alike and leaves none straight."""
    grey = cv2.GaussianBlur(_grey(rgb, 320).astype(np.float32), (0, 0), 1)
    across, down = cv2.Scharr(grey, cv2.CV_32F, 1, 0), cv2.Scharr(grey, cv2.CV_32F, 0, 1)
    # Twice the gradient's angle, as a vector: summed over a patch, only a straight edge keeps its length.
    cosine, sine, energy = (
        np.asarray(cv2.blur(part, (9, 9)), np.float32)[::3, ::3]
        for part in (across * across - down * down, 2 * across * down, across * across + down * down)
    )
    strength = np.hypot(cosine, sine)
    weights = np.sqrt(strength) * (strength / (energy + 1e4)) ** 4
    degrees = np.round(np.degrees(np.arctan2(sine, cosine)) / 2 + 45).astype(int) % 90
    shares = np.convolve(np.bincount(degrees.ravel(), weights.ravel(), 90), np.ones(5), "same")
    shares /= weights.sum() + 1e-6
    tilt = int(shares[45 - STEEPEST : 46 + STEEPEST].argmax()) - STEEPEST
    return float(
        1 - np.interp(shares[45 + tilt] - shares[45], LINED, (0, 1)) * np.interp(abs(tilt), TILTS, (0, 1))
    )


def _grey(rgb: NDArray[np.uint8], longest: int) -> NDArray[np.uint8]:
    return shrunk(grey_of(rgb), longest)
