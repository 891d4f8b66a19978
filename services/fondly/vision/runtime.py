"""ONNX Runtime and OpenCV on one thread: Fondly spreads work over processes, one for each core."""

from pathlib import Path

import cv2
import onnxruntime

from fondly.errors import FondlyError


def open_session(model: Path | bytes, name: str) -> onnxruntime.InferenceSession:
    cv2.setNumThreads(1)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4  # errors are raised anyway
    try:
        return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise FondlyError(f"{name} can't be loaded as an ONNX model: {error}") from error
