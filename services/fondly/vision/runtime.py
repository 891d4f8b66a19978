"""ONNX Runtime and OpenCV on one thread: Fondly spreads work over processes, one for each core."""

import pkgutil
from contextlib import suppress
from pathlib import Path

import cv2
import onnxruntime

from fondly.errors import FondlyError
from fondly.files import atomic_write


def open_session(model: Path | bytes, name: str) -> onnxruntime.InferenceSession:
    cv2.setNumThreads(1)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4  # errors are raised anyway
    try:
        return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise FondlyError(f"{name} can't be loaded as an ONNX model: {error}") from error


def open_converted(models: Path, name: str, converter: str) -> onnxruntime.InferenceSession:
    """A network that a package ships in another form. `converter` is slow to import, so its result is kept."""
    path = models / "converted" / f"{name}.onnx"
    try:
        return open_session(path, name)
    except FondlyError:  # the first use, or a damaged copy
        model = pkgutil.resolve_name(converter)()
        with suppress(OSError), atomic_write(path) as file:  # the folder may be read-only
            file.write(model)
        return open_session(model, name)
