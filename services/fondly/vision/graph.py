"""Writing a small ONNX graph, node by node."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike, DTypeLike
from onnx import helper, numpy_helper

OPSET, IR_VERSION = 17, 8  # old enough for every ONNX Runtime that Fondly accepts
Shape = Sequence[int | str]


class Graph:
    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def add(self, operator: str, *inputs: str, **attributes: Any) -> str:
        """Returns the name of the node's output."""
        output = f"{operator.lower()}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def constant(self, values: ArrayLike, dtype: DTypeLike = np.float32) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(values, dtype), name))
        return name

    def integers(self, *values: int) -> str:
        return self.constant(values, np.int64)

    def faces_model(self, source: str, side: int, result: str, output: str, width: int) -> onnx.ModelProto:
        """A model from a batch of RGB faces, as bytes, to one row of numbers for each."""
        return self.model(source, np.uint8, ["faces", side, side, 3], {output: result}, ["faces", width])

    def model(
        self,
        source: str,
        kind: DTypeLike,
        shape: Shape,
        results: dict[str, str],
        result_shape: Shape | None = None,
    ) -> onnx.ModelProto:
        """`results` holds the node behind each named output."""
        nodes = [
            *self._nodes,
            *(helper.make_node("Identity", [node], [name]) for name, node in results.items()),
        ]
        given = helper.make_tensor_value_info(source, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), shape)
        outputs = [
            helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, result_shape) for name in results
        ]
        graph = helper.make_graph(nodes, next(iter(results)), [given], outputs, self._constants)
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", OPSET)], ir_version=IR_VERSION)
