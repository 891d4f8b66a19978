"""The YuNet that is compiled into its authors' `yuface` wheel, as an ONNX graph, which runs three times as fast."""

import ctypes
from importlib import metadata

import numpy as np
from numpy.typing import NDArray

from fondly.vision.graph import Graph
from fondly.vision.yunet import STRIDES

STEM, WIDE = 16, 64  # channels
BLOCKS = ((16, 32), (32, 64), (64, 64), (64, 64), (64, 64))  # channels into and out of each
HEADS = {"cls": 1, "obj": 1, "bbox": 4, "kps": 10}  # numbers for each cell


def convert() -> bytes:
    """Raises `ImportError` without the wheel. Its library exports each layer's weights by name."""
    library = ctypes.CDLL(str(metadata.distribution("yuface").locate_file("yuface/libfacedetection.so")))
    graph = Graph()

    def array(name: str, *shape: int) -> NDArray[np.float32]:
        return np.reshape(np.array((ctypes.c_float * int(np.prod(shape))).in_dll(library, name)), shape)

    def convolved(x: str, name: str, kernel: NDArray[np.float32], **options: object) -> str:
        bias = array(f"{name}_bias", len(kernel))
        return graph.add("Conv", x, graph.constant(kernel), graph.constant(bias), **options)

    def unit(x: str, name: str, into: int, out: int) -> str:
        """A pointwise convolution, then a depthwise one."""
        x = convolved(x, f"{name}_pw", array(f"{name}_pw_weight", out, into, 1, 1))
        kernel = array(f"{name}_dw_weight", 1, 3, 3, out).transpose(3, 0, 1, 2)
        return convolved(x, f"{name}_dw", kernel, group=out, pads=[1] * 4)

    def active(x: str, name: str, into: int, out: int) -> str:
        return graph.add("Relu", unit(x, name, into, out))

    # Each filter of the first layer is 3 x 3 pixels of 3 colours, padded to 32 numbers.
    stem = array("backbone__model0_pw_weight", STEM, 32)[:, :27].reshape(STEM, 3, 3, 3).transpose(0, 3, 1, 2)
    x = graph.add("Relu", convolved("planes", "backbone__model0_pw", stem, strides=[2, 2], pads=[1] * 4))
    levels = [active(x, "backbone__model0_dp", STEM, STEM)]
    for number, (into, out) in enumerate(BLOCKS, start=1):
        x = (
            levels[-1]
            if number == 2
            else graph.add("MaxPool", levels[-1], kernel_shape=[2, 2], strides=[2, 2])
        )
        x = active(x, f"backbone__model{number}_dp1", into, into)
        levels.append(active(x, f"backbone__model{number}_dp2", into, out))

    outputs, coarser = {}, None
    for level in reversed(range(len(STRIDES))):
        x = levels.pop()
        if coarser:
            x = graph.add("Add", x, graph.add("Resize", coarser, "", graph.constant([1, 1, 2, 2])))
        coarser = active(x, f"neck__lateral_convs__{level}", WIDE, WIDE)
        for kind, width in HEADS.items():
            x = unit(coarser, f"bbox_head__multi_level_{kind}__{level}", WIDE, width)
            x = graph.add(
                "Reshape", graph.add("Transpose", x, perm=[0, 2, 3, 1]), graph.integers(1, -1, width)
            )
            outputs[f"{kind}_{STRIDES[level]}"] = graph.add("Sigmoid", x) if width == 1 else x
    return bytes(graph.model("planes", np.float32, [1, 3, "rows", "columns"], outputs).SerializeToString())
