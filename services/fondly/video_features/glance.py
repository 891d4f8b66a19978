"""What a quick look at one frame shows."""

from typing import NamedTuple

import cv2
import numpy as np

from fondly.media.frames import Timed
from fondly.media.video_display import Pixels, Renderer
from fondly.ranking.merit import BADLY_EXPOSED, SUBJECT_SIZE
from fondly.vision import quality
from fondly.vision.detector import Detector
from fondly.vision.scaling import shrunk

LAYOUT_SIDE = 6  # cells
ONE_FACE = 0.75  # of `people`; each further face closes that share of what is left


class Glance(NamedTuple):
    """In the order of `Sight`'s columns."""

    seconds: float
    sharpness: float
    exposure: float
    detail: float
    people: float
    layout: Pixels


def glance(timed: Timed, render: Renderer, detector: Detector) -> Glance:
    pixels = render.rgb(timed.frame, quality.VIEWED)
    exposure = quality.exposure(pixels)
    faces = detector.glance(pixels) if exposure > BADLY_EXPOSED / 4 else []
    prominence = sum(min(1, face.box[3] / min(pixels.shape[:2]) / SUBJECT_SIZE) for face in faces)
    layout = cv2.resize(shrunk(pixels, 80), (LAYOUT_SIDE, LAYOUT_SIDE), interpolation=cv2.INTER_AREA)
    people = 1 - (1 - ONE_FACE) ** float(prominence)
    figures = quality.sharpness(pixels), exposure, quality.detail(pixels), people
    return Glance(timed.seconds, *figures, np.asarray(layout, np.uint8).ravel())
