"""Obeying a photo's ICC profile."""

import io
import itertools
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms

from fondly.media.gamuts import Conversion, srgb_light

if TYPE_CHECKING:
    from PIL._imagingcms import CmsProfile

SIGNALS = np.linspace(0, 1, 256)
ADOBE_CURVE = SIGNALS ** (563 / 256)
USUAL_CURVES = (srgb_light(SIGNALS), ADOBE_CURVE)
PROBES = np.array([list(itertools.product(range(0, 256, 15), repeat=3))], np.uint8)
SAME_COLOUR = 2  # levels of 255


@lru_cache(maxsize=16)
def converter(profile: bytes, mode: str) -> Callable[[Image.Image], NDArray[np.uint8]] | None:
    """None for sRGB itself, and for a profile that is broken or describes other channels."""
    try:
        source, srgb = ImageCms.ImageCmsProfile(io.BytesIO(profile)), ImageCms.createProfile("sRGB")
        if (source.profile.profile_description or "").startswith("sRGB"):
            return None
        transform = ImageCms.buildTransform(source, srgb, mode, "RGB")
    except (OSError, ValueError, ImageCms.PyCMSError):
        return None
    if mode == "RGB" and source.profile.is_matrix_shaper:
        # A phone's profile is a usual curve and a matrix, which OpenCV applies six times faster than LittleCMS.
        matrix = np.linalg.solve(_primaries(srgb), _primaries(source.profile))
        wanted = np.asarray(transform.apply(Image.fromarray(PROBES)), np.int16)
        candidates = (Conversion(curve, matrix) for curve in USUAL_CURVES)
        if quick := next((c for c in candidates if np.abs(c(PROBES) - wanted).max() <= SAME_COLOUR), None):
            return lambda image: quick(np.asarray(image))
    return lambda image: np.asarray(transform.apply(image))


def _primaries(profile: "CmsProfile") -> NDArray[np.float64]:
    """A column of XYZ for each."""
    colorants = (profile.red_colorant, profile.green_colorant, profile.blue_colorant)
    return np.transpose([colorant[0] if colorant else (0.0, 0.0, 0.0) for colorant in colorants])
