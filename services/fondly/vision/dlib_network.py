"""face_recognition's network as an ONNX graph, which gives the same embeddings ten times sooner."""

import numpy as np

from fondly.vision.alignment import DLIB_CHIP
from fondly.vision.dlib_weights import BLOCKS, HALVING, MEAN_RGB, Convolution, read_weights
from fondly.vision.graph import Graph


def convert() -> bytes:
    (stem, *convolutions), projection = read_weights()
    graph = Graph()

    def convolved(x: str, weights: Convolution, stride: int) -> str:
        kernel, bias = map(graph.constant, weights)
        return graph.add("Conv", x, kernel, bias, strides=[stride] * 2, pads=[int(stride == 1)] * 4)

    def padded(x: str, channels: int, pixels: int) -> str:
        """dlib adds tensors of unequal size as if the smaller ended in zeros."""
        return graph.add("Pad", x, graph.integers(0, 0, 0, 0, 0, channels, pixels, pixels))

    x = graph.add("Cast", graph.add("Transpose", "chips", perm=[0, 3, 1, 2]), to=1)
    x = graph.add("Sub", x, graph.constant(np.reshape(MEAN_RGB, (3, 1, 1))))
    x = graph.add("Relu", convolved(x, Convolution(stem.kernel / np.float32(256), stem.bias), 2))
    x = graph.add("MaxPool", x, kernel_shape=[3, 3], strides=[2, 2])
    side = 35
    for block, channels in enumerate(BLOCKS):
        branch = graph.add("Relu", convolved(x, convolutions[2 * block], 2 if block in HALVING else 1))
        branch = convolved(branch, convolutions[2 * block + 1], 1)
        if block in HALVING:
            x = graph.add("AveragePool", x, kernel_shape=[2, 2], strides=[2, 2])
            x, branch = padded(x, channels - BLOCKS[block - 1], 0), padded(branch, 0, 1 - side % 2)
            side //= 2
        x = graph.add("Relu", graph.add("Add", branch, x))
    x = graph.add(
        "MatMul", graph.add("Flatten", graph.add("GlobalAveragePool", x)), graph.constant(projection)
    )
    model = graph.faces_model("chips", DLIB_CHIP.side, x, "embeddings", projection.shape[1])
    return bytes(model.SerializeToString())
