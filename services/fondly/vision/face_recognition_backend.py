"""The REDES paper's own back end: the face_recognition package, with dlib's HOG detector."""

import numpy as np
from numpy.typing import NDArray

from fondly.errors import FondlyError
from fondly.settings import Settings
from fondly.vision.limits import DLIB
from fondly.vision.scaling import shrunk
from fondly.vision.yunet import Detection

LONGEST = 1024  # pixels; at full size a photo takes five seconds


class FaceRecognitionBackend:
    detector_name, embedder_name, width = "face_recognition:hog", DLIB, 128

    def __init__(self, settings: Settings) -> None:
        if settings.embedding_model:
            raise FondlyError("FONDLY_EMBEDDING_MODEL needs FONDLY_FACE_BACKEND=onnx. Unset one of them.")
        try:
            import face_recognition
        except (ImportError, SystemExit):  # it quits when it can't import its models
            raise FondlyError(
                "FONDLY_FACE_BACKEND=face_recognition needs Fondly's `face_recognition` extra. "
                "Install it, or unset the variable."
            ) from None
        self._library = face_recognition

    def detect(self, rgb: NDArray[np.uint8], small: NDArray[np.uint8] | None = None) -> list[Detection]:
        small = shrunk(rgb, LONGEST)  # HOG needs more pixels than the copy that it is offered
        locations = self._library.face_locations(small)
        scale = rgb.shape[1] / small.shape[1]
        faces = []
        for (top, right, bottom, left), marks in zip(
            locations, self._library.face_landmarks(small, locations), strict=True
        ):
            eyes = (np.mean(marks[eye], axis=0) for eye in ("left_eye", "right_eye"))
            points = np.array(
                [*eyes, marks["nose_bridge"][-1], marks["top_lip"][0], marks["top_lip"][6]], "f"
            )
            box = np.array([left, top, right - left, bottom - top], np.float32)
            faces.append(Detection(box * scale, 1.0, points * scale))  # it reports no confidence
        return sorted(faces, key=lambda face: -face.box[2] * face.box[3])

    def embed(self, rgb: NDArray[np.uint8], face: Detection) -> NDArray[np.float32]:
        x, y, width, height = (round(value) for value in face.box.tolist())
        return np.asarray(self._library.face_encodings(rgb, [(y, x + width, y + height, x)])[0], np.float32)
