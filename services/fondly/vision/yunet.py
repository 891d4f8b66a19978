"""One pass of YuNet over a picture."""

from typing import NamedTuple

import cv2
import numpy as np
import onnxruntime
from numpy.typing import NDArray

STRIDES = (8, 16, 32)  # pixels between the cells of each output grid
OUTPUTS = tuple(f"{kind}_{stride}" for kind in ("cls", "obj", "bbox", "kps") for stride in STRIDES)
RARELY_LARGE = 1_000_000  # pixels; the hundreds of megabytes that such a pass takes are given back after it
SAME_FACE_OVERLAP = 0.3  # intersection over union above which two boxes are one face


class Detection(NamedTuple):
    box: NDArray[np.float32]  # x, y, width, height; it may reach outside the picture
    confidence: float
    points: NDArray[np.float32]  # x, y of the eyes, the nose's tip and the mouth's corners, left to right


class Network:
    def __init__(self, name: str, session: onnxruntime.InferenceSession) -> None:
        self.name, self._session, self._input = f"yunet:{name}", session, session.get_inputs()[0].name

    def scan(self, rgb: NDArray[np.uint8], floor: float) -> list[Detection]:
        """The faces with a confidence above `floor`. The picture's sides are multiples of 32."""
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
