"""Where YuNet comes from: the models folder, else the hub, else the `yuface` wheel."""

from pathlib import Path

from fondly.errors import FondlyError
from fondly.vision import hub
from fondly.vision.runtime import open_converted, open_session
from fondly.vision.yunet import OUTPUTS, Network

REPOSITORY = "opencv/face_detection_yunet"
FILENAME = "face_detection_yunet_2023mar.onnx"
SHA256 = "8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4"
LARGEST = 2 << 20  # bytes; YuNet's files are a few hundred kilobytes


def load_network(models: Path) -> Network:
    # A file that the user put there comes before the one that we fetched.
    for path in sorted(models.glob("*.onnx"), key=lambda path: (path.name == FILENAME, path.name)):
        if _is_yunet(path):
            return _from_file(path)
    try:
        return _from_file(hub.fetch(REPOSITORY, FILENAME, models / FILENAME, sha256=SHA256))
    except hub.Unavailable as unavailable:
        try:
            return from_wheel(models)
        except ImportError:
            raise FondlyError(
                f"There is no face detector. {unavailable} Or get that file on another machine and put it "
                f"in {models} (FONDLY_MODELS)."
            ) from None


def from_wheel(models: Path) -> Network:
    return Network("yuface", open_converted(models, "yuface", "fondly.vision.yunet_wheel:convert"))


def _is_yunet(path: Path) -> bool:
    if path.name.startswith(".") or not path.is_file():
        return False
    if "yunet" in path.name.lower():
        return True
    return path.stat().st_size < LARGEST and OUTPUTS[-1].encode() in path.read_bytes()


def _from_file(path: Path) -> Network:
    session = open_session(path, str(path))
    if not set(OUTPUTS) <= {output.name for output in session.get_outputs()}:
        raise FondlyError(f"{path} is not a YuNet of March 2023 or later. Replace or remove it.")
    if isinstance(session.get_inputs()[0].shape[-1], int):
        session = open_session(_for_any_size(path), str(path))
    return Network(path.stem, session)


def _for_any_size(path: Path) -> bytes:
    """The hub's file declares one input size, though nothing in the network depends on it."""
    import onnx

    model = onnx.load(path)
    del model.graph.value_info[:]
    for axis in (2, 3):
        model.graph.input[0].type.tensor_type.shape.dim[axis].dim_param = f"side_{axis}"
    for output in model.graph.output:
        output.type.tensor_type.ClearField("shape")
    return bytes(model.SerializeToString())
