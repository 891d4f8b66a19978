"""How one face looks: in focus, turned to us, and inside the picture."""

import numpy as np
from numpy.typing import NDArray

from fondly.events.results import Face
from fondly.vision.scaling import grey_of, shrunk
from fondly.vision.sharpness import REACH, edge_width
from fondly.vision.yunet import Detection

VIEWED = 640  # pixels of the picture's long side at which a face is judged, as for the whole picture
JUDGED = (48, 112)  # pixels of a face's height: a small one is looked at closely, a large one from afar
# Edge widths in pixels, and their scores. A face's edges are softer than a scene's.
WIDTHS, SCORES = (1.7, 3.7, 5.4), (1.0, 0.35, 0.0)
PROFILE = 0.42  # how far the nose stands aside in profile, over the distance from eyes to mouth
HAIR, EARS = 0.2, 0.1  # the head beyond the detector's box, as shares of its height and width


def describe(rgb: NDArray[np.uint8], face: Detection, full_size: tuple[int, int]) -> Face:
    scale = np.divide(full_size, rgb.shape[1::-1])
    start = np.round(face.box[:2] * scale).clip(0, np.subtract(full_size, 1))
    end = np.round((face.box[:2] + face.box[2:]) * scale).clip(start + 1, full_size)
    return Face(
        box=(int(start[0]), int(start[1]), int(end[0] - start[0]), int(end[1] - start[1])),
        confidence=round(face.confidence, 3),
        sharpness=round(sharpness(rgb, face.box), 3),
        frontal=round(frontal(face.points), 3),
        whole=round(whole(face.box, rgb.shape[1], rgb.shape[0]), 3),
    )


def sharpness(rgb: NDArray[np.uint8], box: NDArray[np.float32]) -> float:
    """Of the face alone: a sharp background behind a blurred face counts for nothing."""
    side = float(box[2:].max())
    scale = min(float(np.clip(side * VIEWED / max(rgb.shape[:2]), *JUDGED)) / side, 1)
    reach = box[2:] * 0.4 + REACH / scale
    middle = box[:2] + box[2:] / 2
    (left, top), (right, bottom) = (np.maximum(middle + way * reach, 0).astype(int) for way in (-1, 1))
    part = rgb[top:bottom, left:right]
    if not part.size:
        return 0.0
    grey = shrunk(grey_of(part), round(max(part.shape[:2]) * scale))
    return float(np.interp(edge_width(grey, max(round(side * scale / 5), 4)), WIDTHS, SCORES))


def frontal(points: NDArray[np.float32]) -> float:
    """From how far the nose's tip lies to one side of the line between the eyes and the mouth."""
    eyes, nose, mouth = points[:2].mean(axis=0), points[2], points[3:].mean(axis=0)
    (x, y), (nose_x, nose_y) = mouth - eyes, nose - eyes
    aside = abs(x * nose_y - y * nose_x) / max(x * x + y * y, 1e-6)
    return float(np.cos(min(aside / PROFILE, 1) * np.pi / 2))


def whole(box: NDArray[np.float32], width: int, height: int) -> float:
    x, y, w, h = box.tolist()
    left, right, top, bottom = x - EARS * w, x + (1 + EARS) * w, y - HAIR * h, y + h
    inside = max(min(right, width) - max(left, 0), 0) * max(min(bottom, height) - max(top, 0), 0)
    return float(inside / ((right - left) * (bottom - top)))
