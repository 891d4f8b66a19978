"""Turning an aligned face into numbers that lie close for one person."""

from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from fondly.keys import short_hash
from fondly.settings import Settings
from fondly.vision.alignment import ARCFACE_CHIP, DLIB_CHIP, Framing
from fondly.vision.limits import DLIB
from fondly.vision.manifest import EmbeddingManifest
from fondly.vision.runtime import open_converted
from fondly.vision.swapped import SwappedModel


class Embedder(Protocol):
    name: str  # embeddings are compared only when this is equal
    width: int
    framing: Framing

    def embed(self, chip: NDArray[np.uint8]) -> NDArray[np.float32]: ...


class DlibEmbedder:
    name, width, framing = DLIB, 128, DLIB_CHIP

    def __init__(self, models: Path) -> None:
        self._session = open_converted(models, DLIB, "fondly.vision.dlib_network:convert")

    def embed(self, chip: NDArray[np.uint8]) -> NDArray[np.float32]:
        return np.asarray(self._session.run(None, {"chips": chip[None]})[0][0])


class SwappedEmbedder:
    def __init__(self, source: Path, models: Path) -> None:
        manifest = EmbeddingManifest.read(source)
        self._model = SwappedModel(manifest, source, models)
        # Other weights or other preparation give other numbers, whatever the manifest calls the model.
        recipe = manifest.model_dump_json(include={"input", "output", "framing"})
        self.name = f"{manifest.name}@{short_hash(self._model.digest + recipe)[:8]}"
        self.width = self._model.width
        self.framing = (DLIB_CHIP if manifest.framing == "dlib" else ARCFACE_CHIP).at(manifest.input.size)

    def embed(self, chip: NDArray[np.uint8]) -> NDArray[np.float32]:
        return np.asarray(self._model.run(chip[None])[0])


def load_embedder(settings: Settings) -> Embedder:
    if settings.embedding_model:
        return SwappedEmbedder(settings.embedding_model, settings.models)
    return DlibEmbedder(settings.models)
