"""One training run, and the files that it leaves."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import keras
import numpy as np
from numpy.typing import NDArray

from fondly.adapters.onnx_classifier import OnnxClassifier
from fondly.emotion.saved_model import write_saved_model
from fondly.expressions import EMOTIONS
from fondly.training.emotion import paper_networks, plots
from fondly.training.emotion.architectures import FROZEN_BLOCKS, OURS, VGGS
from fondly.training.emotion.calibration import calibrate
from fondly.training.emotion.examples import Example, crops_of
from fondly.training.emotion.face_resnet import face_resnet
from fondly.training.emotion.figures import figures
from fondly.training.emotion.fit import BATCH, Schedule, draws, fit
from fondly.training.emotion.onnx_export import to_onnx
from fondly.training.emotion.window import windows_of
from fondly.vision.alignment import EXPRESSION_CROP

CHECKPOINT, HISTORY = "model.keras", "history.json"
SAMPLE = 128  # faces whose statistics start our network's normalisation
MANIFEST = f"""name = "own-expressions"
file = "model.onnx"
labels = {json.dumps(EMOTIONS)}
scores = "probabilities"

[input]
size = {EXPRESSION_CROP.side}
layout = "nhwc"
"""


class Design(NamedTuple):
    architecture: str
    freeze: str
    side: int  # pixels of a paper network's input
    pretrained: bool


class Sets(NamedTuple):
    training: list[Example]
    validation: list[Example]
    test: list[Example]


def train(
    design: Design,
    sets: Sets,
    schedule: Schedule,
    models: Path,
    out: Path,
    on_progress: Callable[[float], None],
) -> None:
    """Leaves a checkpoint and the curves' figures after every epoch."""
    keras.utils.set_random_seed(schedule.seed)
    if design.architecture == OURS:
        model = face_resnet(_windows(sets.training[:: max(len(sets.training) // SAMPLE, 1)][:SAMPLE]))
    elif shape := VGGS.get(design.architecture):
        weights = models if design.pretrained else None
        model = paper_networks.vgg(shape, FROZEN_BLOCKS[design.freeze], design.side, weights)
    else:
        model = paper_networks.alexnet(design.side)
    validation = _windows(sets.validation), np.array([example.votes for example in sets.validation])
    history = []
    for epoch in fit(model, sets.training, validation, schedule, on_progress):
        history.append(epoch._asdict())
        model.save(out / f"partial.{CHECKPOINT}")
        (out / HISTORY).write_text(json.dumps(history))
        (out / f"partial.{CHECKPOINT}").replace(out / CHECKPOINT)


def finish(sets: Sets, out: Path) -> dict[str, Any]:
    """Calibrates and exports the checkpoint. The report is of the exported ONNX file, on the test faces."""
    model = keras.models.load_model(out / CHECKPOINT, compile=False)
    faces = _windows(sets.validation)
    logits = np.mean([model.predict(x, BATCH, verbose=0) for x in (faces, faces[:, :, ::-1])], axis=0)
    votes = np.array([example.votes for example in sets.training])
    shares = votes[draws(votes, np.random.default_rng(0))].mean(axis=0)
    calibration = calibrate(logits, _labels(sets.validation), shares)
    (out / "model.onnx").write_bytes(to_onnx(model, calibration))
    (out / "manifest.toml").write_text(MANIFEST)
    write_saved_model(out / "model.onnx", out / "saved_model" / "1")

    scores = OnnxClassifier(out / "model.onnx").classify(crops_of(sets.test)).scores
    report: dict[str, Any] = figures(scores, _labels(sets.test)) | {
        "training_faces": len(sets.training),
        "offsets": calibration.offsets.tolist(),
        "temperature": calibration.temperature,
        "epochs": json.loads((out / HISTORY).read_text()),
    }
    (out / "report.json").write_text(json.dumps(report, indent=1))
    plots.plot_curves(report["epochs"], out / "curves.png")
    plots.plot_confusion(report["confusion"], out / "confusion.png")
    return report


def _windows(examples: list[Example]) -> NDArray[np.float32]:
    return np.concatenate([windows_of(crops_of([example])) for example in examples])


def _labels(examples: list[Example]) -> NDArray[np.intp]:
    return np.array([example.label for example in examples])
