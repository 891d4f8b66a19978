"""All that Fondly takes from the faces of one picture: where and how they are, whose, and their crops."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from fondly.events.results import Face
from fondly.media.photo import Photo
from fondly.settings import Settings
from fondly.vision.alignment import EXPRESSION_CROP, align
from fondly.vision.detector import Detection, load_detector
from fondly.vision.embedder import load_embedder
from fondly.vision.face_quality import describe

RECOGNISABLE = 24  # pixels of height in the decoded picture; smaller faces all look alike to an embedder


class Found(NamedTuple):
    faces: tuple[Face, ...]  # the largest first
    embeddings: NDArray[np.float32]  # a row for each face; all zeros for one too small to recognise
    crops: NDArray[np.uint8]  # for the emotion classifier


class Backend(Protocol):
    detector_name: str
    embedder_name: str
    width: int  # of an embedding

    def detect(self, rgb: NDArray[np.uint8], small: NDArray[np.uint8] | None = None) -> list[Detection]: ...

    def embed(self, rgb: NDArray[np.uint8], face: Detection) -> NDArray[np.float32]: ...


class OnnxBackend:
    def __init__(self, settings: Settings) -> None:
        self._detector, self._embedder = load_detector(settings), load_embedder(settings)
        self.detector_name, self.embedder_name = self._detector.name, self._embedder.name
        self.width = self._embedder.width

    def detect(self, rgb: NDArray[np.uint8], small: NDArray[np.uint8] | None = None) -> list[Detection]:
        return self._detector.detect(rgb, small)

    def embed(self, rgb: NDArray[np.uint8], face: Detection) -> NDArray[np.float32]:
        return self._embedder.embed(align(rgb, face.points, self._embedder.framing))


class FaceFinder:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self.detector_name, self.embedder_name = backend.detector_name, backend.embedder_name

    def find(
        self, photo: Photo, small: NDArray[np.uint8] | None = None, *, as_reference: bool = False
    ) -> Found:
        """A reference is averaged with its mirror image, which evens out the pose and the light of one photo."""
        detections = self._backend.detect(photo.pixels, small)
        embeddings = np.zeros((len(detections), self._backend.width), np.float32)
        mirror = np.ascontiguousarray(photo.pixels[:, ::-1]) if as_reference else None
        for row, face in enumerate(detections):
            if face.box[2:].max() >= RECOGNISABLE:
                embeddings[row] = self._backend.embed(photo.pixels, face)
                if mirror is not None:
                    other_side = self._backend.embed(mirror, _mirrored(face, mirror.shape[1]))
                    embeddings[row] = (embeddings[row] + other_side) / 2
        faces = tuple(describe(photo.pixels, face, (photo.width, photo.height)) for face in detections)
        return Found(faces, embeddings, expression_crops(photo.pixels, detections))


def _mirrored(face: Detection, width: int) -> Detection:
    box, points = face.box.copy(), face.points[[1, 0, 2, 4, 3]]
    box[0], points[:, 0] = width - box[0] - box[2], width - 1 - points[:, 0]
    return Detection(box, face.confidence, points)


def expression_crops(rgb: NDArray[np.uint8], faces: list[Detection]) -> NDArray[np.uint8]:
    """What `Classifier.classify` takes."""
    crops = [align(rgb, face.points, EXPRESSION_CROP) for face in faces]
    return np.array(crops, np.uint8).reshape(-1, EXPRESSION_CROP.side, EXPRESSION_CROP.side, 3)


def load_finder(settings: Settings) -> FaceFinder:
    if settings.face_backend == "face_recognition":
        from fondly.vision.face_recognition_backend import FaceRecognitionBackend

        return FaceFinder(FaceRecognitionBackend(settings))
    return FaceFinder(OnnxBackend(settings))
