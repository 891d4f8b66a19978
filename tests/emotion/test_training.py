import json

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image
from scipy.special import softmax

from fondly.adapters.onnx_classifier import OnnxClassifier, load_onnx_classifier
from fondly.cli._train_emotion import command
from fondly.errors import FondlyError
from fondly.settings import Settings
from fondly.training.emotion.architectures import FROZEN_BLOCKS, VGGS
from fondly.training.emotion.calibration import Calibration, calibrate
from fondly.training.emotion.figures import calibration_error, figures
from fondly.training.emotion.window import windows_of
from tests.vision.pictures import HEAD, noisy, photo

CROPS = np.array([photo()[60:172, 168:280], photo("chelsea")[80:192, 140:252]])


@pytest.fixture
def faces(tmp_path):
    """Two classes that a network can tell apart in a few steps, one large picture, and two useless files."""
    for label, crop in zip(("happy", "sad"), CROPS, strict=True):
        (tmp_path / "faces" / label).mkdir(parents=True)
        for number in range(20):
            Image.fromarray(noisy(crop, number)).resize((48, 48)).save(
                tmp_path / "faces" / label / f"{number}.png"
            )
    Image.fromarray(photo()[HEAD]).save(tmp_path / "faces" / "happy" / "large.jpg")
    Image.fromarray(photo("coffee")).save(tmp_path / "faces" / "happy" / "nobody.jpg")
    (tmp_path / "faces" / "sad" / "Thumbs.db").write_text("not a picture")
    return tmp_path / "faces"


def test_figures_worked_out_by_hand():
    scores = np.eye(7, dtype=np.float32)[[0, 0, 0, 3]] * 0.55
    result = figures(scores, np.array([0, 0, 3, 3]))
    assert (result["accuracy"], result["mean_recall"]) == (0.75, 0.75)
    assert result["classes"]["anger"] == pytest.approx(
        {"precision": 2 / 3, "recall": 1, "f1": 0.8, "faces": 2}
    )
    assert result["confusion"][3] == [1, 0, 0, 1, 0, 0, 0]
    assert result["calibration_error"] == pytest.approx(0.2)


def test_calibration_cools_an_overconfident_network():
    rng = np.random.default_rng(0)
    logits = rng.normal(0, 2, (4000, 7))
    labels = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
    offsets, temperature = calibrate(logits * 3, labels, np.full(7, 1 / 7))
    assert temperature == pytest.approx(3, rel=0.1)
    assert calibration_error(softmax((logits * 3 + offsets) / temperature, axis=1), labels) < 0.03


def test_a_folder_in_use_is_not_overwritten(faces):
    result = CliRunner().invoke(command, [str(faces), "--out", str(faces)])
    assert isinstance(result.exception, FondlyError)
    assert "not empty" in str(result.exception)


def test_options_of_another_architecture_are_refused(faces, tmp_path):
    result = CliRunner().invoke(command, [str(faces), "--out", str(tmp_path / "out"), "--freeze", "all"])
    assert (result.exit_code, "are for the VGGs" in result.output) == (2, True)


@pytest.mark.full
def test_a_trained_model_is_reported_exported_and_adopted(faces, tmp_path):
    out = tmp_path / "out"
    result = CliRunner().invoke(command, [str(faces), "--out", str(out), "--epochs", "12", "--json"])
    assert result.exit_code == 0, result.exception
    report = json.loads(result.stdout)
    assert report["accuracy"] > 0.8
    assert report["epochs"][-1]["loss"] < report["epochs"][0]["loss"]
    assert "nobody.jpg: No face" in result.stderr
    assert "Thumbs.db" in result.stderr
    for name in ("saved_model/1/saved_model.pb", "curves.png", "confusion.png", "report.json"):
        assert (out / name).stat().st_size
    adopted = load_onnx_classifier(Settings(emotion_model=out / "manifest.toml")).classify(CROPS)
    np.testing.assert_allclose(
        adopted.scores, OnnxClassifier(out / "model.onnx").classify(CROPS).scores, atol=1e-5
    )


@pytest.mark.full
@pytest.mark.parametrize("architecture", ["face-resnet", "slim-vgg16", "alexnet"])
def test_keras_onnx_and_the_saved_model_agree(architecture, tmp_path):
    import keras
    import tensorflow as tf

    from fondly.emotion.saved_model import write_saved_model
    from fondly.training.emotion import face_resnet, onnx_export, paper_networks

    keras.utils.set_random_seed(0)
    windows = windows_of(CROPS)
    model = {
        "face-resnet": lambda: face_resnet.face_resnet(windows),
        "slim-vgg16": lambda: paper_networks.vgg(VGGS["slim-vgg16"], 0, 56, None),
        "alexnet": lambda: paper_networks.alexnet(48),
    }[architecture]()
    last = model.layers[-1]
    last.set_weights([np.random.default_rng(0).normal(0, 0.05, w.shape) for w in last.get_weights()])
    calibration = Calibration(np.linspace(0, 1, 7), 0.8)
    (tmp_path / "m.onnx").write_bytes(onnx_export.to_onnx(model, calibration))
    write_saved_model(tmp_path / "m.onnx", tmp_path / "1")

    logits = np.mean([model(windows), model(windows[:, :, ::-1])], axis=0)
    scores = OnnxClassifier(tmp_path / "m.onnx").classify(CROPS).scores
    np.testing.assert_allclose(scores, softmax((logits + calibration.offsets) / 0.8, axis=1), atol=2e-3)
    assert np.abs(scores[0] - scores[1]).max() > 0.01
    served = tf.saved_model.load(str(tmp_path / "1")).signatures["serving_default"](crops=CROPS)
    np.testing.assert_allclose(served["scores"], scores, atol=1e-4)


@pytest.mark.full
@pytest.mark.parametrize(
    ("architecture", "freeze", "frozen", "total"),
    [
        ("slim-vgg16", "all-but-4-5", 7, 11),
        ("vgg11", "all", 8, 8),
        ("vgg16", "all-but-5", 10, 13),
        ("vgg19", "none", 0, 16),
    ],
)
def test_freezing_schemes(architecture, freeze, frozen, total):
    from fondly.training.emotion.paper_networks import vgg

    model = vgg(VGGS[architecture], FROZEN_BLOCKS[freeze], 48, None)
    trainable = [layer.trainable for layer in model.layers if layer.name.startswith("conv")]
    assert trainable == [False] * frozen + [True] * (total - frozen)
