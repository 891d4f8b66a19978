import pytest

from benchmarks.shared_data import models_folder
from fondly.vision.detector import Detector
from fondly.vision.yunet_source import from_wheel, load_network
from tests.vision.fake_hub import hub

__all__ = ["hub"]


@pytest.fixture(scope="session", params=["onnx", "wheel"])
def detector(request):
    if request.param == "wheel":
        pytest.importorskip("yuface")
        return Detector(from_wheel(models_folder()))
    return Detector(load_network(models_folder()))
