"""Finds whisper-tiny's encoder: in the models folder, or from the hub on first use, or not at all."""

import hashlib
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

import numpy as np
from onnxruntime import InferenceSession

from fondly.audio_features.laughter import SMALL, WHISPER, Ear, Encoder, Head
from fondly.audio_features.mel import Floats
from fondly.errors import FondlyError
from fondly.files import atomic_write
from fondly.vision.hub import Unavailable, fetch
from fondly.vision.runtime import open_session

REPOSITORY, WEIGHTS = "openai/whisper-tiny", "model.safetensors"
# Our head fits these weights only.
SHA256 = "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395"
GRAPH = "encoder-1.onnx"
BATCH = 8  # windows at a time; more only takes memory


def load_ear(models: Path) -> Ear:
    return Ear(Head.shipped(SMALL), Head.shipped(WHISPER), load_encoder(models))


def load_encoder(models: Path) -> Encoder | None:
    folder = models / "whisper-tiny"
    if not (folder / GRAPH).exists():
        with suppress(Unavailable, OSError):  # no hub, or a read-only folder: the small model does the work
            _convert(folder)
    return partial(_encode, _session(folder / GRAPH)) if (folder / GRAPH).exists() else None


@cache
def _session(graph: Path) -> InferenceSession:
    return open_session(graph, str(graph))


def _encode(session: InferenceSession, levels: Floats) -> Floats:
    """The mean and the deviation of each channel over a window."""
    outputs = (session.run(None, {"levels": levels[i : i + BATCH]})[0] for i in range(0, len(levels), BATCH))
    return np.vstack([np.hstack([steps.mean(axis=1), steps.std(axis=1)]) for steps in outputs])


def _convert(folder: Path) -> None:
    """Of the 151 MB we keep the 17 that we use. Weights that someone put there themselves stay."""
    given = (folder / WEIGHTS).exists()
    weights = fetch(REPOSITORY, WEIGHTS, folder / WEIGHTS, sha256=SHA256)
    with weights.open("rb") as file:
        if given and hashlib.file_digest(file, "sha256").hexdigest() != SHA256:
            raise FondlyError(f"{weights} is not {REPOSITORY}'s {WEIGHTS}. Replace or remove it.")
    from fondly.audio_features.whisper_graph import build_graph

    with atomic_write(folder / GRAPH) as graph:
        graph.write(build_graph(weights))
    if not given:
        weights.unlink(missing_ok=True)
