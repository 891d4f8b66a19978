"""What a network sees of an expression crop: brow to chin, in grey, with the detail of FER2013.

Leaving out colour, fine detail, hair and background leaves out most of what tells a family's photos
from the training faces. `onnx_export` builds the same steps into the exported graph.
"""

import numpy as np
from numpy.typing import NDArray

from fondly.vision.alignment import EXPRESSION_CROP

SIDE = 48  # pixels
SHRINK = 2  # pixels of the crop to one of the window
LEFT, TOP = 8, 14  # of the window, in pixels of the crop
LUMA = (0.299, 0.587, 0.114)
VARIANCE_FLOOR = 25.0  # grey levels squared: a flat crop's noise is not stretched into features
POINTS = (np.array(EXPRESSION_CROP.points) - (LEFT, TOP) - (SHRINK - 1) / 2) / SHRINK


def standardised(windows: NDArray[np.float32]) -> NDArray[np.float32]:
    centred = windows - windows.mean(axis=(1, 2), keepdims=True)
    deviation = np.sqrt(centred.var(axis=(1, 2), keepdims=True) + VARIANCE_FLOOR)
    return np.asarray(centred / deviation, np.float32)[..., None]


def windows_of(crops: NDArray[np.uint8]) -> NDArray[np.float32]:
    span = SIDE * SHRINK
    grey = crops[:, TOP : TOP + span, LEFT : LEFT + span] @ np.array(LUMA, np.float32)
    return standardised(grey.reshape(-1, SIDE, SHRINK, SIDE, SHRINK).mean(axis=(2, 4)))
