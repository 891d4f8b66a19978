"""Looks again at a proposed face: upright, alone and at the size that YuNet knows best.

A person's face scores about 0.9 at every size, while a dog's or a pumpkin's scores well at one size at most.
The five points also come out as exact for a face in a crowd as for a portrait.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from fondly.vision.alignment import EXPRESSION_CROP, similarity, warped
from fondly.vision.yunet import Detection, Network

CLOSE, DISTANT = (128, 84), (96, 56)  # pixels of the view, and of the face in it
CLEAR = 0.89  # a confidence that settles it in one close look
PLAUSIBLE = 0.75  # one that needs a second opinion: of the first pass, or else of a distant look
SURE_AT_FIRST, SURE_AT_A_DISTANCE = 0.87, 0.82
OTHER_ANGLES = (-45, 45, -90, 90)  # degrees: YuNet knows upright faces, and babies lie down
TURNABLE = 32  # pixels; in a smaller face, four more tries mostly find faces that are not there


def confirm(network: Network, rgb: NDArray[np.uint8], face: Detection) -> Detection | None:
    def look(degrees: float, view: tuple[int, int], floor: float) -> Detection | None:
        return _look(network, rgb, face, degrees, view, floor)

    upright = similarity(face.points, EXPRESSION_CROP.points)
    tilt = float(np.degrees(np.arctan2(upright[0, 1], upright[0, 0])))
    close = look(tilt, CLOSE, PLAUSIBLE)
    if close and (
        close.confidence >= CLEAR
        or face.confidence >= SURE_AT_FIRST
        or look(tilt, DISTANT, SURE_AT_A_DISTANCE)
    ):
        return close
    if face.box[3] < TURNABLE:
        return None
    turned = filter(None, (look(angle, CLOSE, CLEAR) for angle in OTHER_ANGLES))
    return max(turned, key=lambda seen: seen.confidence, default=None)


def _look(
    network: Network,
    rgb: NDArray[np.uint8],
    face: Detection,
    degrees: float,
    view: tuple[int, int],
    floor: float,
) -> Detection | None:
    canvas, height = view
    centre, scale = face.box[:2] + face.box[2:] / 2, height / float(face.box[2:].max())
    matrix = np.array(cv2.getRotationMatrix2D(centre.tolist(), degrees, scale), np.float64)
    matrix[:, 2] += canvas / 2 - centre
    back = cv2.invertAffineTransform(matrix)
    for seen in network.scan(warped(rgb, matrix, canvas, cv2.BORDER_CONSTANT), floor):
        middle = seen.box[:2] + seen.box[2:] / 2
        if np.abs(middle - canvas / 2).max() < height / 3 and seen.box[3] > height / 2:
            size = seen.box[2:][:: 1 if abs(degrees) < 60 else -1] / scale
            box = np.concatenate([back[:, :2] @ middle + back[:, 2] - size / 2, size])
            points = seen.points @ back[:, :2].T + back[:, 2]
            return Detection(box.astype(np.float32), seen.confidence, points.astype(np.float32))
    return None
