"""Finding faces of any size: a few passes propose them, and a second, closer look confirms each."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from fondly.errors import BadFile
from fondly.settings import Settings
from fondly.vision.scaling import shrunk
from fondly.vision.second_look import SURE_AT_FIRST, confirm
from fondly.vision.yunet import Detection, Network
from fondly.vision.yunet_source import load_network

__all__ = ["MOST_FACES", "Detection", "Detector", "load_detector"]

MOST_FACES = 1000  # in one picture; a whole school on its steps has a few hundred

# YuNet finds faces of 10 to 300 pixels. These are the picture's long side in each pass, in pixels.
USUAL, CLOSE_UP, CROWD = 640, 96, 2048
MARGIN = 16  # pixels of black around a close-up, since YuNet expects a head around a face
HINT, CANDIDATE, LIKELY = 0.25, 0.45, 0.7  # first-pass confidences
SMALL = 16  # pixels in the usual pass; with faces this small, smaller ones are probably being missed
CROWD_FACE = 24  # pixels that the crowd pass gives to such a face
CROWD_HINTS = 4  # small faces that make a crowd when there are also large ones
SMALLEST = 12  # pixels of the decoded picture; less is a smudge
SAME_FACE = 0.6  # the share of the smaller box that lies in the other


class Detector:
    def __init__(self, network: Network) -> None:
        self._network = network
        self.name = network.name

    def detect(self, rgb: NDArray[np.uint8], small: NDArray[np.uint8] | None = None) -> list[Detection]:
        """Every face, the largest first. Raises `BadFile` past `MOST_FACES`. `small` is a copy already shrunk."""
        usual = shrunk(rgb if small is None else small, USUAL)
        found = self._scan(usual, HINT)
        crowd = crowd_side(found, max(usual.shape[:2]), max(rgb.shape[:2]))
        found = [_scaled(face, usual, rgb) for face in found + self._close_ups(usual, CANDIDATE)]
        if crowd:
            large = _resized(rgb, crowd)
            found += [_scaled(face, large, rgb) for face in self._scan(large, CANDIDATE)]
        candidates = distinct([f for f in found if f.confidence > CANDIDATE and f.box[3] >= SMALLEST])
        if len(candidates) > MOST_FACES:
            raise BadFile("too_large", f"The picture has more than {MOST_FACES:,} faces, which is the limit.")
        faces = distinct([face for c in candidates if (face := confirm(self._network, rgb, c))])
        return sorted(faces, key=_area, reverse=True)

    def glance(self, rgb: NDArray[np.uint8], longest: int = 384) -> list[Detection]:
        """One cheap pass, for video frames. It misses faces under about 12 pixels at that size."""
        small = shrunk(rgb, longest)
        found = [_scaled(face, small, rgb) for face in self._scan(small, CANDIDATE)]
        faces = (
            face if face.confidence >= SURE_AT_FIRST else confirm(self._network, rgb, face) for face in found
        )
        return sorted(filter(None, faces), key=_area, reverse=True)

    def portrait(self, rgb: NDArray[np.uint8]) -> Detection | None:
        """The face in a picture that is known to be filled by one."""
        return max(self._close_ups(rgb, 0.5), key=_area, default=None)

    def _close_ups(self, rgb: NDArray[np.uint8], floor: float) -> list[Detection]:
        small = _resized(rgb, CLOSE_UP)
        return [_scaled(face, small, rgb) for face in self._scan(small, floor, MARGIN)]

    def _scan(self, rgb: NDArray[np.uint8], floor: float, margin: int = 0) -> list[Detection]:
        below, right = (margin + -(side + 2 * margin) % 32 for side in rgb.shape[:2])
        padded = cv2.copyMakeBorder(rgb, margin, below, margin, right, cv2.BORDER_CONSTANT)
        corner = np.array((margin, margin, 0, 0), np.float32)
        return [
            Detection(face.box - corner, face.confidence, face.points - corner[:2])
            for face in self._network.scan(np.asarray(padded, np.uint8), floor)
        ]


def load_detector(settings: Settings) -> Detector:
    return Detector(load_network(settings.models))


def crowd_side(found: list[Detection], scanned: int, available: int) -> int | None:
    """The long side for a crowd pass, if one is worth its cost. A passer-by behind a portrait is not."""
    small = [face for face in found if face.box[3] < SMALL]
    sure = [face for face in found if face.confidence > LIKELY]
    distant = bool(sure) and max(face.box[3] for face in sure) < SMALL
    if not distant and len(small) < CROWD_HINTS:
        return None
    typical = float(np.median([face.box[3] for face in small]))
    return min(math.ceil(scanned * CROWD_FACE / typical), 2 * available, CROWD)


def distinct(faces: list[Detection]) -> list[Detection]:
    """Keeps the most confident of the boxes that lie over one another."""
    faces = sorted(faces, key=lambda face: -face.confidence)
    boxes = np.array([face.box for face in faces]).reshape(-1, 4)
    starts, ends, areas = boxes[:, :2], boxes[:, :2] + boxes[:, 2:], boxes[:, 2] * boxes[:, 3]
    kept: list[int] = []
    for i in range(len(faces)):
        sides = np.minimum(ends[kept], ends[i]) - np.maximum(starts[kept], starts[i])
        if not (sides.clip(0).prod(axis=1) > SAME_FACE * np.minimum(areas[kept], areas[i])).any():
            kept.append(i)
    return [faces[i] for i in kept]


def _area(face: Detection) -> float:
    return float(face.box[2] * face.box[3])


def _resized(rgb: NDArray[np.uint8], longest: int) -> NDArray[np.uint8]:
    factor = longest / max(rgb.shape[:2])
    if factor <= 1:
        return shrunk(rgb, longest)
    return np.asarray(cv2.resize(rgb, None, fx=factor, fy=factor), np.uint8)


def _scaled(face: Detection, seen_in: NDArray[np.uint8], to: NDArray[np.uint8]) -> Detection:
    factors = np.divide(to.shape[1::-1], seen_in.shape[1::-1], dtype=np.float32)
    return Detection(face.box * np.tile(factors, 2), face.confidence, face.points * factors)
