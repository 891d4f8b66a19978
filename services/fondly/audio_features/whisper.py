"""Finds whisper-tiny's encoder: in the models folder, or from the hub on first use, or not at all."""

import hashlib
import json
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from onnxruntime import InferenceSession

from fondly.audio_features.laughter import SMALL, WHISPER, Ear, Encoder, Head
from fondly.audio_features.mel import Floats
from fondly.errors import FondlyError
from fondly.files import atomic_write
from fondly.vision.hub import Unavailable, fetch
from fondly.vision.runtime import open_session


class Part(NamedTuple):
    name: str
    start: int  # bytes into the weights
    stop: int
    sha256: str  # our head fits these weights only


# Of the file's 151 MB we need 19: its table of contents, and the encoder up to its second layer.
REPOSITORY, WEIGHTS = "openai/whisper-tiny", "model.safetensors"
HEADER = Part("header.part", 0, 19_112, "e348ef5fbec44e1f2cb8db08a7b5545757a6153bf6d0d230cdae04931239f4f2")
ENCODER = Part(
    "encoder.part",
    118_228_136,
    136_869_032,
    "2a0ea1f778b0c67be5e22e15853d06f1eef4341eedd4cff750d993bc901483ac",
)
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
    header, tensors = (_part(folder, part) for part in (HEADER, ENCODER))
    from fondly.audio_features.whisper_graph import build_graph  # slow, and not needed with no hub

    with atomic_write(folder / GRAPH) as graph:
        graph.write(build_graph(_unpacked(header, tensors)))
    for part in (HEADER, ENCODER):
        (folder / part.name).unlink(missing_ok=True)


def _part(folder: Path, part: Part) -> bytes:
    """From the whole file, if someone has put it in the folder."""
    if not (folder / WEIGHTS).exists():
        span = part.start, part.stop
        return fetch(
            REPOSITORY, WEIGHTS, folder / part.name, sha256=part.sha256, byte_range=span
        ).read_bytes()
    with (folder / WEIGHTS).open("rb") as file:
        file.seek(part.start)
        data = file.read(part.stop - part.start)
    if hashlib.sha256(data).hexdigest() != part.sha256:
        raise FondlyError(f"{folder / WEIGHTS} is not {REPOSITORY}'s {WEIGHTS}. Replace or remove it.")
    return data


def _unpacked(header: bytes, data: bytes) -> dict[str, Floats]:
    """A safetensors file is 8 bytes of length, a JSON table of tensors, then their values."""
    tensors = {}
    for name, entry in json.loads(header[8:]).items():
        start, stop = (offset + HEADER.stop - ENCODER.start for offset in entry.get("data_offsets", (0, 0)))
        if 0 <= start < stop <= len(data):
            tensors[name] = np.frombuffer(data[start:stop], "<f4").reshape(entry["shape"])
    return tensors
