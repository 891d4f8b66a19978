"""The emotion CNN in ONNX Runtime: the one that Fondly ships, or the one that a manifest describes."""

import hashlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fondly.errors import FondlyError
from fondly.expressions import EMOTIONS
from fondly.ports.classifier import Classifier, Reading
from fondly.settings import Settings
from fondly.vision.manifest import EmotionManifest
from fondly.vision.runtime import open_session
from fondly.vision.swapped import SwappedModel

SHIPPED = Path(__file__).parent.parent / "emotion" / "expressions.onnx"
BATCH = 8  # faces at once; more is no faster, and ONNX Runtime keeps the memory of its largest batch


class OnnxClassifier:
    """Runs a graph from `fondly train emotion`, which takes crops as they are and gives probabilities."""

    def __init__(self, path: Path = SHIPPED) -> None:
        model = path.read_bytes()
        self._session = open_session(model, str(path))
        self._name = f"fondly-expressions@{hashlib.sha256(model).hexdigest()[:8]}"

    def classify(self, crops: NDArray[np.uint8]) -> Reading:
        scores = np.zeros((len(crops), len(EMOTIONS)), np.float32)
        for start in range(0, len(crops), BATCH):
            (scores[start : start + BATCH],) = self._session.run(
                None, {"crops": crops[start : start + BATCH]}
            )
        return Reading(scores, self._name)


class SwappedClassifier:
    def __init__(self, source: Path, models: Path) -> None:
        manifest = EmotionManifest.read(source)
        self._model = SwappedModel(manifest, source, models)
        if self._model.width != len(manifest.labels):
            raise FondlyError(
                f"{source} lists {len(manifest.labels)} labels, but its model gives {self._model.width} scores."
            )
        self._name = f"{manifest.name}@{self._model.digest[:8]}"
        self._logits = manifest.scores == "logits"
        self._to_ours = np.equal.outer(np.array(manifest.labels), np.array(EMOTIONS))

    def classify(self, crops: NDArray[np.uint8]) -> Reading:
        """An expression that the model lacks scores 0, and the share of an ignored one goes to the rest."""
        scores = self._model.run(crops).reshape(-1, self._model.width).astype(np.float64)
        if self._logits:
            scores = np.exp(scores - scores.max(axis=1, keepdims=True))
        ours = scores.clip(1e-30) @ self._to_ours
        return Reading((ours / ours.sum(axis=1, keepdims=True)).astype(np.float32), self._name)


def load_onnx_classifier(settings: Settings) -> Classifier:
    if settings.emotion_model:
        return SwappedClassifier(settings.emotion_model, settings.models)
    return OnnxClassifier()
