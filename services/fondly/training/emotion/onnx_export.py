"""Writes a trained Keras network as ONNX, with everything between a crop and its seven scores inside."""

from typing import Any

import keras
import numpy as np
from keras import layers
from numpy.typing import NDArray

from fondly.expressions import EMOTIONS
from fondly.training.emotion import window
from fondly.training.emotion.calibration import Calibration
from fondly.vision.alignment import EXPRESSION_CROP
from fondly.vision.graph import Graph


def to_onnx(model: keras.Model, calibration: Calibration) -> bytes:
    """The logits of the face and of its mirror image are averaged. Kernels are stored as float16."""
    graph = Graph()
    face = _window(graph)
    mirrored = graph.add("Gather", face, graph.integers(*reversed(range(window.SIDE))), axis=3)
    names = {id(model.inputs[0]): graph.add("Concat", face, mirrored, axis=0)}
    for layer in model.layers[1:]:
        inputs = [names[id(tensor)] for tensor in keras.tree.flatten(layer.input)]
        names[id(layer.output)] = _layer(graph, layer, *inputs)
    both = graph.add("Reshape", names[id(model.layers[-1].output)], graph.integers(2, -1, len(EMOTIONS)))
    logits = graph.add("ReduceMean", both, axes=[0], keepdims=0)
    logits = graph.add("Add", logits, graph.constant(calibration.offsets))
    scores = graph.add("Softmax", graph.add("Mul", logits, graph.constant(1 / calibration.temperature)))
    exported = graph.faces_model("crops", EXPRESSION_CROP.side, scores, "scores", len(EMOTIONS))
    return bytes(exported.SerializeToString())


def _window(graph: Graph) -> str:
    """`window.windows_of`, as nodes."""
    span = window.SIDE * window.SHRINK
    x = graph.add("Transpose", graph.add("Cast", "crops", to=1), perm=[0, 3, 1, 2])
    starts, ends = (graph.integers(window.TOP + n, window.LEFT + n) for n in (0, span))
    x = graph.add("Slice", x, starts, ends, graph.integers(2, 3))
    luma = np.multiply.outer(window.LUMA, np.ones((window.SHRINK, window.SHRINK))) / window.SHRINK**2
    x = graph.add("Conv", x, graph.constant(luma[None]), strides=[window.SHRINK] * 2, pads=[0] * 4)
    gain, shift = graph.constant([1]), graph.constant([0])
    return graph.add("InstanceNormalization", x, gain, shift, epsilon=window.VARIANCE_FLOOR)


def _layer(graph: Graph, layer: Any, x: str, *others: str) -> str:
    weights = layer.get_weights()
    match layer:
        case layers.Conv2D():
            kernel = _halved(graph, weights[0].transpose(3, 2, 0, 1))
            x = graph.add(
                "Conv", x, kernel, *map(graph.constant, weights[1:]), **_sweep(layer, layer.kernel_size)
            )
        case layers.Dense():
            x = graph.add(
                "Add", graph.add("MatMul", x, _halved(graph, weights[0])), graph.constant(weights[1])
            )
        case layers.BatchNormalization():
            return graph.add("BatchNormalization", x, *map(graph.constant, weights), epsilon=layer.epsilon)
        case layers.MaxPooling2D():
            return graph.add("MaxPool", x, kernel_shape=layer.pool_size, **_sweep(layer, layer.pool_size))
        case layers.Resizing():
            scale = (layer.height + 1e-4) / layer.input.shape[1]  # the size is rounded down from this
            return graph.add("Resize", x, "", graph.constant([1, 1, scale, scale]), mode="linear")
        case layers.GlobalAveragePooling2D():
            return graph.add("ReduceMean", x, axes=[2, 3], keepdims=0)
        case layers.Flatten():
            x = graph.add("Transpose", x, perm=[0, 2, 3, 1])
            return graph.add("Reshape", x, graph.integers(-1, layer.output.shape[1]))
        case layers.Add():
            return graph.add("Add", x, *others)
        case layers.ReLU():
            return graph.add("Relu", x)
        case layers.Dropout():
            return x
        case _:
            raise NotImplementedError(f"{type(layer).__name__} has no ONNX form here")
    return graph.add("Relu", x) if layer.activation is keras.activations.relu else x


def _sweep(layer: Any, kernel: tuple[int, int]) -> dict[str, list[int]]:
    """Keras puts the odd pixel of its padding at the end."""
    covered = (layer.output.shape[1] - 1) * layer.strides[0] + kernel[0]
    padding = max(covered - layer.input.shape[1], 0)
    return {"strides": list(layer.strides), "pads": [padding // 2] * 2 + [padding - padding // 2] * 2}


def _halved(graph: Graph, weights: NDArray[np.float32]) -> str:
    return graph.add("Cast", graph.constant(weights, np.float16), to=1)
