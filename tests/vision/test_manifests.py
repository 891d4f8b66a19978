import hashlib
import json

import numpy as np
import pytest
from onnx import TensorProto, helper, numpy_helper

from fondly.adapters.onnx_classifier import load_onnx_classifier
from fondly.errors import FondlyError
from fondly.expressions import EMOTIONS
from fondly.media.photo import Photo
from fondly.settings import Settings
from fondly.vision.finder import load_finder
from fondly.vision.limits import limits_for
from tests.vision.pictures import photo

CROPS = np.broadcast_to(np.uint8([10, 20, 40]), (3, 112, 112, 3))
EMOTION = {
    "name": "theirs",
    "file": "net.onnx",
    "labels": ["happiness", "contempt", "anger"],
    "ignore": ["contempt"],
}
EMBEDDING = {"name": "theirs", "file": "net.onnx", "threshold": 1.1}


def channel_means(gain=1.0):
    """A model with a fixed batch of one that gives the mean of each of its three planes."""
    nodes = [
        helper.make_node("ReduceMean", ["x"], ["m"], axes=[2, 3]),
        helper.make_node("Mul", ["m", "g"], ["y"]),
    ]
    x, y = (
        helper.make_tensor_value_info(n, TensorProto.FLOAT, s)
        for n, s in (("x", [1, 3, 32, 32]), ("y", None))
    )
    graph = helper.make_graph(nodes, "means", [x], [y], [numpy_helper.from_array(np.float32([gain]), "g")])
    return helper.make_model(
        graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8
    ).SerializeToString()


def manifest(folder, fields, gain=1.0, **feed):
    (folder / "net.onnx").write_bytes(channel_means(gain))
    feed = {f"input.{key}": value for key, value in ({"size": 32} | feed).items()}
    lines = (f"{key} = {json.dumps(value)}" for key, value in (fields | feed).items())
    (folder / "net.toml").write_text("\r\n".join(lines), "utf-8-sig")
    return folder / "net.toml"


def test_an_emotion_model_is_fed_and_read_as_its_manifest_says(tmp_path):
    path = manifest(tmp_path, EMOTION, colour="bgr", mean=10, std=[10, 1, 1])
    scores, name = load_onnx_classifier(Settings(emotion_model=path)).classify(CROPS)
    expected = dict.fromkeys(EMOTIONS, 0) | {"happiness": 1 / (1 + np.exp(-3)), "anger": 1 / (1 + np.exp(3))}
    np.testing.assert_allclose(scores, [list(expected.values())] * 3, atol=1e-6)
    assert name.startswith("theirs@")


def test_a_model_comes_from_the_hub(tmp_path, hub):
    hub.files["/makers/net/resolve/v2/onnx/net.onnx"] = channel_means()
    source = {
        "repository": "makers/net",
        "revision": "v2",
        "file": "onnx/net.onnx",
        "scores": "probabilities",
    }
    path = manifest(tmp_path, EMOTION | source | {"sha256": hashlib.sha256(channel_means()).hexdigest()})
    scores, _ = load_onnx_classifier(Settings(emotion_model=path, models=tmp_path / "m")).classify(CROPS)
    assert scores[0, EMOTIONS.index("anger")] == pytest.approx(0.8)


@pytest.mark.parametrize(
    ("change", "feed", "message"),
    [
        ({"labels": ["joy", "anger", "fear"]}, {}, "labels.*must be one of"),
        ({"labels": ["anger", "fear"]}, {}, "lists 2 labels.*gives 3"),
        ({"file": "gone.onnx"}, {}, "gone.onnx.*can't be read"),
        ({"sha256": "0" * 64}, {}, "checksum"),
        ({"lables": []}, {}, "lables"),
        ({}, {"size": 64}, "does not take the input"),
        ({}, {"std": 0}, "input.std"),
    ],
)
def test_a_wrong_manifest_is_explained_at_once(tmp_path, change, feed, message):
    with pytest.raises(FondlyError, match=message):
        load_onnx_classifier(Settings(emotion_model=manifest(tmp_path, EMOTION | change, **feed)))


@pytest.mark.parametrize(("name", "message"), [("net.onnx", "not TOML"), ("gone.toml", "No such file")])
def test_something_else_in_the_manifests_place(tmp_path, name, message):
    manifest(tmp_path, EMOTION)
    with pytest.raises(FondlyError, match=message):
        load_onnx_classifier(Settings(emotion_model=tmp_path / name))


def test_an_embedder_is_swapped_in_with_its_own_threshold(tmp_path):
    settings = Settings(embedding_model=manifest(tmp_path, EMBEDDING))
    finder = load_finder(settings)
    assert finder.find(Photo(photo(), 512, 512, True, "JPEG")).embeddings.shape == (1, 3)
    assert limits_for(finder.embedder_name, settings).threshold == 1.1


def test_an_embedders_name_changes_with_its_numbers_and_not_with_its_threshold(tmp_path):
    def name(fields=EMBEDDING, **changes):
        return load_finder(Settings(embedding_model=manifest(tmp_path, fields, **changes))).embedder_name

    assert len({name(), name(gain=2), name(colour="bgr")}) == 3
    assert name(EMBEDDING | {"threshold": 0.9}) == name()
