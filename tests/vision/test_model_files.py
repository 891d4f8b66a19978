import hashlib
from importlib import metadata

import numpy as np
import onnx
import pytest

from benchmarks.shared_data import YUNET
from fondly.errors import FondlyError
from fondly.vision import hub as hub_module
from fondly.vision import yunet_source
from fondly.vision.detector import Detector
from fondly.vision.embedder import DlibEmbedder
from fondly.vision.hub import Unavailable, fetch
from fondly.vision.yunet_source import FILENAME, REPOSITORY, load_network
from tests.vision.pictures import photo

URL = "/makers/net/resolve/main/net.onnx"


def test_a_file_is_fetched_once(hub, tmp_path):
    hub.files[URL] = b"weights"
    for _ in range(2):
        path = fetch("makers/net", "net.onnx", tmp_path / "a", sha256=hashlib.sha256(b"weights").hexdigest())
    assert (path.read_bytes(), hub.asked) == (b"weights", [URL])


@pytest.mark.parametrize("fault", ["missing", "checksum", "cut short", "silent"])
def test_a_failure_leaves_no_file_and_is_remembered(hub, tmp_path, monkeypatch, fault):
    hub.files = {} if fault == "missing" else {URL: b"weights"}
    hub.withheld, hub.silent = 5 * (fault == "cut short"), fault == "silent"
    if hub.silent:
        monkeypatch.setattr(hub_module, "PATIENCE", 0.2)
    for _ in range(2):
        with pytest.raises(Unavailable, match="makers/net"):
            fetch("makers/net", "net.onnx", tmp_path / "a", sha256="0" * 64 if fault == "checksum" else None)
    assert len(hub.asked) <= 1
    assert [path.name for path in tmp_path.iterdir()] == [".a.unavailable"]


def test_a_part_of_a_file(hub, tmp_path):
    hub.files[URL] = b"weights"
    assert fetch("makers/net", "net.onnx", tmp_path / "a", byte_range=(1, 6)).read_bytes() == b"eight"


def test_an_old_failure_is_tried_again(hub, tmp_path):
    with pytest.raises(Unavailable):
        fetch("makers/net", "net.onnx", tmp_path / "a")
    hub.files[URL] = b"weights"
    assert fetch("makers/net", "net.onnx", tmp_path / "a", retry_after=-1).exists()


def test_yunet_comes_from_the_hub_with_its_fixed_input_size(hub, tmp_path, data, monkeypatch):
    model = onnx.load(YUNET)
    for dimension, size in zip(
        model.graph.input[0].type.tensor_type.shape.dim, (1, 3, 640, 640), strict=True
    ):
        dimension.dim_value = size
    body = onnx.shape_inference.infer_shapes(model).SerializeToString()
    hub.files[f"/{REPOSITORY}/resolve/main/{FILENAME}"] = body
    monkeypatch.setattr(yunet_source, "SHA256", hashlib.sha256(body).hexdigest())
    detector = Detector(load_network(tmp_path))
    assert detector.name == "yunet:face_detection_yunet_2023mar"
    assert len(detector.detect(photo())) == 1


def test_yunet_under_any_name_needs_no_hub(hub, tmp_path, data):
    (tmp_path / "a.onnx").write_bytes(b"another model")
    (tmp_path / "mine.onnx").write_bytes(YUNET.read_bytes())
    assert (load_network(tmp_path).name, hub.asked) == ("yunet:mine", [])


def test_without_the_hub_the_wheels_network_is_used_and_sees_what_the_wheel_sees(hub, tmp_path):
    wheel, network = pytest.importorskip("yuface.yuface"), load_network(tmp_path)
    (ours,) = network.scan(photo(), 0.5)
    theirs = wheel.detect(np.ascontiguousarray(photo()[..., ::-1]))[0, :15]  # in per cent, and whole pixels
    assert network.name == "yunet:yuface"
    np.testing.assert_allclose([100 * ours.confidence, *ours.box, *ours.points.ravel()], theirs, atol=1)


def test_without_any_detector_the_error_says_what_to_do(hub, tmp_path, monkeypatch):
    monkeypatch.setattr(metadata, "distribution", lambda _: metadata.Distribution.from_name("not-installed"))
    with pytest.raises(FondlyError, match=f"{FILENAME}.*FONDLY_MODELS"):
        load_network(tmp_path)


def test_a_damaged_yunet_is_named(tmp_path):
    (tmp_path / "yunet.onnx").write_text("<html>Sign in to download</html>")
    with pytest.raises(FondlyError, match=r"yunet\.onnx can't be loaded"):
        load_network(tmp_path)


def test_a_damaged_conversion_is_made_again(tmp_path):
    chip = np.ascontiguousarray(photo()[50:200, 150:300])
    first = DlibEmbedder(tmp_path).embed(chip)
    (converted,) = (tmp_path / "converted").iterdir()
    size = converted.stat().st_size
    converted.write_bytes(b"")
    np.testing.assert_array_equal(DlibEmbedder(tmp_path).embed(chip), first)
    assert converted.stat().st_size == size
