"""Finding the face in each labelled picture, so that it is aligned as the faces stage will align."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fondly.errors import BadFile
from fondly.faces.stage import DECODED
from fondly.media.photo import open_photo
from fondly.training.emotion.labelled import Labelled
from fondly.vision.alignment import EXPRESSION_CROP, align, similarity
from fondly.vision.detector import Detector
from fondly.vision.scaling import grey_of, shrunk

TIGHT = 64  # pixels; a picture this small is a face and nothing else


class Example(NamedTuple):
    grey: NDArray[np.uint8]  # at most `TIGHT` pixels long, so that a large set fits in memory
    points: NDArray[np.float32]
    votes: NDArray[np.float32]
    label: int


def example(face: Labelled, detector: Detector) -> Example:
    """Raises `BadFile`. A tight crop in which no face is found is taken as it is framed."""
    try:
        with face.path.open("rb") as file:
            rgb = open_photo(file, DECODED).pixels
    except OSError as error:
        raise BadFile("unreadable", f"The file can't be read: {error.strerror}.") from None
    framed = np.array(EXPRESSION_CROP.points, np.float32) / EXPRESSION_CROP.side
    if max(rgb.shape[:2]) <= TIGHT:
        found = detector.portrait(rgb)
        points = found.points if found else framed * np.array(rgb.shape[1::-1], np.float32)
        return Example(grey_of(rgb), points.astype(np.float32), face.votes, face.label)
    found = next(iter(detector.detect(rgb)), None) or detector.portrait(rgb)
    if found is None:
        raise BadFile("unsupported", "No face was found in it.")
    matrix = similarity(found.points, framed * TIGHT)
    points = (found.points @ matrix[:, :2].T + matrix[:, 2]).astype(np.float32)
    grey = shrunk(grey_of(align(rgb, found.points, EXPRESSION_CROP.at(2 * TIGHT))), TIGHT)
    return Example(grey, points, face.votes, face.label)


def crops_of(examples: Sequence[Example]) -> NDArray[np.uint8]:
    crops = np.array([align(example.grey, example.points, EXPRESSION_CROP) for example in examples])
    return np.broadcast_to(crops[..., None], (*crops.shape, 3))
