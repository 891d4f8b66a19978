"""Looks again at a proposed face: upright, alone and at the size that YuNet knows best.

A person's face then scores about 0.9, while dogs, pumpkins and foliage fall away. The five points also
come out as exact for a face in a crowd as for a portrait.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from fondly.vision.alignment import EXPRESSION_CROP, similarity, warped
from fondly.vision.yunet import Detection, Network

CANVAS, FACE = 96, 56  # pixels
CLEAR = 0.88  # a confidence that needs no other angle tried, and that another angle must reach
OTHER_ANGLES = (-45, 45, -90, 90)  # degrees: YuNet knows upright faces, and babies lie down
TURNABLE = 32  # pixels; in a smaller face, four more tries mostly find faces that are not there


def confirm(network: Network, rgb: NDArray[np.uint8], face: Detection) -> Detection | None:
    upright = similarity(face.points, EXPRESSION_CROP.points)
    best = _look(network, rgb, face, float(np.degrees(np.arctan2(upright[0, 1], upright[0, 0]))))
    if (best is None or best.confidence < CLEAR) and face.box[3] >= TURNABLE:
        for angle in OTHER_ANGLES:
            if (turned := _look(network, rgb, face, angle)) and turned.confidence >= CLEAR:
                return turned
    return best


def _look(network: Network, rgb: NDArray[np.uint8], face: Detection, degrees: float) -> Detection | None:
    centre, scale = face.box[:2] + face.box[2:] / 2, FACE / float(face.box[2:].max())
    matrix = np.array(cv2.getRotationMatrix2D(centre.tolist(), degrees, scale))
    matrix[:, 2] += CANVAS / 2 - centre
    back = cv2.invertAffineTransform(matrix)
    for seen in network.scan(warped(rgb, matrix, CANVAS, cv2.BORDER_CONSTANT), network.confirms):
        middle = seen.box[:2] + seen.box[2:] / 2
        if np.abs(middle - CANVAS / 2).max() < FACE / 3 and seen.box[3] > FACE / 2:
            size = seen.box[2:][:: 1 if abs(degrees) < 60 else -1] / scale
            box = np.concatenate([back[:, :2] @ middle + back[:, 2] - size / 2, size])
            points = seen.points @ back[:, :2].T + back[:, 2]
            return Detection(box.astype(np.float32), seen.confidence, points.astype(np.float32))
    return None
