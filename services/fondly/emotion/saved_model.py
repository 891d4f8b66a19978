"""Writes the emotion CNN as a SavedModel for TF Serving, from its ONNX file alone. Needs TensorFlow.

    python -m fondly.emotion.saved_model OUT_DIR [MODEL.onnx]

The signature `serving_default` takes `crops` (uint8, faces x 112 x 112 x 3) and gives `scores`
(float32, faces x 7). It covers the operators that `fondly train emotion` writes.
"""

from pathlib import Path
from typing import Any

import click
import numpy as np
import onnx
from onnx import helper, numpy_helper

from fondly.adapters.onnx_classifier import SHIPPED

FIRST, LAST = (0, 3, 1, 2), (0, 2, 3, 1)  # where ONNX wants the channels, and where TensorFlow does


def write_saved_model(source: Path, folder: Path) -> None:
    import tensorflow as tf

    graph = onnx.load(source).graph
    side = graph.input[0].type.tensor_type.shape.dim[1].dim_value

    def serve(crops: Any) -> dict[str, Any]:
        values = {"": None, "crops": crops} | {t.name: numpy_helper.to_array(t) for t in graph.initializer}
        for node in graph.node:
            attributes = {a.name: helper.get_attribute_value(a) for a in node.attribute}
            values[node.output[0]] = _apply(tf, node.op_type, attributes, *map(values.get, node.input))
        return {"scores": values["scores"]}

    module = tf.Module()
    signature = [tf.TensorSpec((None, side, side, 3), tf.uint8, name="crops")]
    module.serve = tf.function(serve, input_signature=signature, autograph=False)
    tf.saved_model.save(module, str(folder), signatures={"serving_default": module.serve})


def _apply(tf: Any, operator: str, given: dict[str, Any], x: Any, *rest: Any) -> Any:
    """One node. Every tensor of four dimensions is kept with its channels last."""

    def axes(onnx_axes: list[int]) -> list[int]:
        return [FIRST[axis] if len(x.shape) == 4 else axis for axis in onnx_axes]

    def padding() -> list[list[int]]:
        return [[0, 0], given["pads"][0::2], given["pads"][1::2], [0, 0]]

    match operator:
        case "Identity":
            return x
        case "Transpose" if tuple(given["perm"]) in (FIRST, LAST):
            return x
        case "Cast":
            return x.astype(np.float32) if isinstance(x, np.ndarray) else tf.cast(x, tf.float32)
        case "Slice":
            (top, left), (bottom, right) = rest[0].tolist(), rest[1].tolist()
            return x[:, top:bottom, left:right]
        case "Conv":
            x = tf.nn.conv2d(x, rest[0].transpose(2, 3, 1, 0), given["strides"], padding())
            return x + rest[1] if rest[1:] else x
        case "MaxPool":
            return tf.nn.max_pool2d(x, given["kernel_shape"], given["strides"], padding())
        case "InstanceNormalization":
            return tf.nn.batch_normalization(
                x, *tf.nn.moments(x, (1, 2), keepdims=True), rest[1], rest[0], given["epsilon"]
            )
        case "BatchNormalization":
            gain, shift, mean, variance = rest
            scale = gain / np.sqrt(variance + given["epsilon"])
            return x * scale + (shift - mean * scale)
        case "Resize":
            return tf.image.resize(x, [int(x.shape[1] * rest[1][2])] * 2)
        case "Gather":
            return tf.gather(x, rest[0], axis=axes([given["axis"]])[0])
        case "Concat":
            return tf.concat([x, *rest], axes([given["axis"]])[0])
        case "ReduceMean":
            return tf.reduce_mean(x, axes(given["axes"]))
    plain = {"Add": tf.add, "Mul": tf.multiply, "MatMul": tf.matmul, "Reshape": tf.reshape}
    plain |= {"Relu": tf.nn.relu, "Softmax": tf.nn.softmax}
    if operator not in plain:
        raise click.ClickException(
            f"Only models from `fondly train emotion` convert; this one has {operator}."
        )
    return plain[operator](x, *rest)


@click.command()
@click.argument("out_dir", type=click.Path(file_okay=False, path_type=Path))
@click.argument("model", type=click.Path(exists=True, dir_okay=False, path_type=Path), default=SHIPPED)
def main(out_dir: Path, model: Path) -> None:
    """Write MODEL (default: the shipped one) to OUT_DIR/1, as TF Serving lays out a model's first version."""
    write_saved_model(model, out_dir / "1")


if __name__ == "__main__":
    main()
