"""One contract for ONNX Runtime and TF Serving. FONDLY_TEST_TF_SERVING=host:8500 takes a real server."""

import os
import socket

import numpy as np
import pytest

from deploy.processes import free_port
from deploy.tiny_media import scene
from fondly.adapters.onnx_classifier import SHIPPED, OnnxClassifier
from fondly.adapters.serving_classifier import BATCH, CROP_SHAPE, ServingClassifier
from fondly.errors import FondlyError
from fondly.vision.alignment import EXPRESSION_CROP

CROPS = np.array(
    [scene(seed, face=True).resize((EXPRESSION_CROP.side,) * 2) for seed in range(2 * BATCH + 6)]
)


@pytest.fixture(scope="module")
def stand_in(tmp_path_factory):
    from fondly.emotion.saved_model import write_saved_model
    from tests.ports.stand_in import StandIn

    base_path = tmp_path_factory.mktemp("models") / "emotion"
    write_saved_model(SHIPPED, base_path / "4000000007")
    return StandIn(base_path)


@pytest.fixture
def stand_in_address(stand_in):
    from tests.ports.stand_in import serving

    with serving(stand_in) as address:
        yield address


@pytest.fixture
def served(request):
    address = os.environ.get("FONDLY_TEST_TF_SERVING") or request.getfixturevalue("stand_in_address")
    with ServingClassifier(address) as classifier:
        yield classifier


@pytest.fixture(params=["onnx", pytest.param("serving", marks=pytest.mark.full)])
def classifier(request):
    return OnnxClassifier() if request.param == "onnx" else request.getfixturevalue("served")


@pytest.mark.parametrize("count", [0, 1, len(CROPS)])
def test_each_crop_gets_seven_probabilities_from_a_named_model(classifier, count):
    scores, model = classifier.classify(CROPS[:count])
    assert (scores.shape, scores.dtype) == ((count, 7), np.float32)
    assert (scores >= 0).all()
    np.testing.assert_allclose(scores.sum(axis=1), 1, atol=1e-4)
    assert "@" in model


def test_a_crop_is_read_alike_wherever_it_stands_in_a_batch(classifier):
    backwards = classifier.classify(CROPS[::-1]).scores
    np.testing.assert_allclose(classifier.classify(CROPS[:3]).scores, backwards[:-4:-1], atol=1e-4)


@pytest.mark.full
def test_tf_serving_gives_what_onnx_runtime_gives(served):
    np.testing.assert_allclose(
        served.classify(CROPS).scores, OnnxClassifier().classify(CROPS).scores, atol=1e-4
    )


@pytest.mark.full
def test_the_version_is_recorded_and_both_encodings_of_a_tensor_are_read(
    stand_in, stand_in_address, monkeypatch
):
    with ServingClassifier(stand_in_address) as classifier:
        listed = classifier.classify(CROPS[:2])
        monkeypatch.setattr(stand_in, "packs_outputs", True)
        np.testing.assert_array_equal(classifier.classify(CROPS[:2]).scores, listed.scores)
        assert listed.model == "emotion@tf-serving/4000000007"
        monkeypatch.setattr(stand_in, "name", "other")
        with pytest.raises(FondlyError, match="no model named emotion"):
            classifier.probe()


def test_the_probe_has_the_shape_of_a_real_crop():
    assert CROPS.shape[1:] == CROP_SHAPE


def test_a_server_that_is_away_or_silent_is_named_and_no_file_is_blamed():
    with (
        ServingClassifier(f"127.0.0.1:{free_port()}") as away,
        pytest.raises(FondlyError, match="TF_SERVING"),
    ):
        away.probe()
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        ServingClassifier(f"127.0.0.1:{listener.getsockname()[1]}", deadline=0.2) as silent,
        pytest.raises(FondlyError, match="in time"),
    ):
        silent.probe()
