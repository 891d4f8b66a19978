"""One pass of YuNet over a picture, from an ONNX file or from the authors' `yuface` wheel."""

from pathlib import Path
from typing import NamedTuple, Protocol

import cv2
import numpy as np
import onnxruntime
from numpy.typing import NDArray

from fondly.errors import FondlyError
from fondly.vision.runtime import open_session

STRIDES = (8, 16, 32)  # pixels between the cells of each output grid
OUTPUTS = tuple(f"{kind}_{stride}" for kind in ("cls", "obj", "bbox", "kps") for stride in STRIDES)
RARELY_LARGE = 1_000_000  # pixels; the hundreds of megabytes that such a pass takes are given back after it
SAME_FACE_OVERLAP = 0.3  # intersection over union above which two boxes are one face


class Detection(NamedTuple):
    box: NDArray[np.float32]  # x, y, width, height; it may reach outside the picture
    confidence: float
    points: NDArray[np.float32]  # x, y of the eyes, the nose's tip and the mouth's corners, left to right


class Network(Protocol):
    name: str

    def scan(self, rgb: NDArray[np.uint8], floor: float) -> list[Detection]:
        """The faces with a confidence above `floor`. The picture's sides are multiples of 32."""


class OnnxYuNet:
    def __init__(self, path: Path) -> None:
        self.name = f"yunet:{path.stem}"
        self._session = open_session(path, str(path))
        if not set(OUTPUTS) <= {output.name for output in self._session.get_outputs()}:
            raise FondlyError(f"{path} is not a YuNet of March 2023 or later. Replace or remove it.")
        if isinstance(self._session.get_inputs()[0].shape[-1], int):
            self._session = open_session(_for_any_size(path), str(path))
        self._input = self._session.get_inputs()[0].name

    def scan(self, rgb: NDArray[np.uint8], floor: float) -> list[Detection]:
        planes = np.array([cv2.split(rgb)[::-1]], dtype=np.float32)
        options = onnxruntime.RunOptions()
        if planes[0, 0].size > RARELY_LARGE:
            options.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")
        outputs = dict(zip(OUTPUTS, self._session.run(OUTPUTS, {self._input: planes}, options), strict=True))
        found = []
        for stride in STRIDES:
            confidence = np.sqrt((outputs[f"cls_{stride}"] * outputs[f"obj_{stride}"]).ravel().clip(0, 1))
            for index in np.flatnonzero(confidence > floor):
                cell = np.array(divmod(index, rgb.shape[1] // stride)[::-1], dtype=np.float32)
                box = outputs[f"bbox_{stride}"][0, index]
                size = np.exp(box[2:]) * stride
                corner = (cell + box[:2]) * stride - size / 2
                points = (outputs[f"kps_{stride}"][0, index].reshape(5, 2) + cell) * stride
                found.append(Detection(np.concatenate([corner, size]), float(confidence[index]), points))
        kept = cv2.dnn.NMSBoxes(
            [face.box.tolist() for face in found], [face.confidence for face in found], 0, SAME_FACE_OVERLAP
        )
        return [found[index] for index in kept]


class WheelYuNet:
    """An earlier YuNet, compiled in. It needs no download and takes three times as long."""

    name = "yunet:yuface"

    def __init__(self) -> None:
        from yuface.yuface import detect

        cv2.setNumThreads(1)
        self._detect = detect

    def scan(self, rgb: NDArray[np.uint8], floor: float) -> list[Detection]:
        rows = self._detect(cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR)).astype(np.float32)
        # It gives percentages, and rounds positions down.
        found = (Detection(row[1:5], float(row[0]) / 100, row[5:15].reshape(5, 2) + 0.5) for row in rows)
        return [face for face in found if face.confidence > floor]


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
