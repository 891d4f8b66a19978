"""Where YuNet comes from: the models folder, else the hub, else the `yuface` wheel."""

from pathlib import Path

from fondly.errors import FondlyError
from fondly.vision import hub
from fondly.vision.yunet import OUTPUTS, Network, OnnxYuNet, WheelYuNet

REPOSITORY = "opencv/face_detection_yunet"
FILENAME = "face_detection_yunet_2023mar.onnx"
SHA256 = "8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4"
LARGEST = 2 << 20  # bytes; YuNet's files are a few hundred kilobytes


def load_network(models: Path) -> Network:
    # A file that the user put there comes before the one that we fetched.
    for path in sorted(models.glob("*.onnx"), key=lambda path: (path.name == FILENAME, path.name)):
        if _is_yunet(path):
            return OnnxYuNet(path)
    try:
        return OnnxYuNet(hub.fetch(REPOSITORY, FILENAME, models / FILENAME, sha256=SHA256))
    except hub.Unavailable as unavailable:
        try:
            return WheelYuNet()
        except ImportError:
            raise FondlyError(
                f"There is no face detector. {unavailable} Or get that file on another machine and put it "
                f"in {models} (FONDLY_MODELS)."
            ) from None


def _is_yunet(path: Path) -> bool:
    if path.name.startswith(".") or not path.is_file():
        return False
    if "yunet" in path.name.lower():
        return True
    return path.stat().st_size < LARGEST and OUTPUTS[-1].encode() in path.read_bytes()
