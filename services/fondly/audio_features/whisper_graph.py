"""The first layers of whisper-tiny's encoder as an ONNX graph, built from the published weights."""

import numpy as np
import onnx
import onnx.parser

from fondly.audio_features.mel import BANDS, WINDOW, Floats

LAYERS = 2  # later layers care more for words and less for what kind of sound it is
WIDTH, HEADS = 384, 6

# The graph takes windows of mel levels and gives the last layer's output at each 20 ms step.
STEM = """
    c1 = Conv<pads=[1,1]>(levels, conv1_weight, conv1_bias)
    g1 = Gelu(c1)
    c2 = Conv<pads=[1,1], strides=[2]>(g1, conv2_weight, conv2_bias)
    g2 = Gelu(c2)
    steps = Transpose<perm=[0,2,1]>(g2)
    x0 = Add(steps, embed_positions_weight)
"""
LINEAR = "{out}_product = MatMul({source}, {name}_weight)\n{out} = Add({out}_product, {name}_bias)"


def _layer(index: int) -> str:
    n, own = index, f"layers_{index}"

    def linear(out: str, source: str, name: str) -> str:
        return LINEAR.format(out=f"{out}{n}", source=f"{source}{n}", name=f"{own}_{name}")

    return f"""
    normed{n} = LayerNormalization(x{n}, {own}_self_attn_layer_norm_weight, {own}_self_attn_layer_norm_bias)
    {linear("q", "normed", "self_attn_q_proj")}
    k{n} = MatMul(normed{n}, {own}_self_attn_k_proj_weight)
    {linear("v", "normed", "self_attn_v_proj")}
    heard{n} = com.microsoft.MultiHeadAttention<num_heads={HEADS}>(q{n}, k{n}, v{n})
    {linear("mixed", "heard", "self_attn_out_proj")}
    half{n} = Add(x{n}, mixed{n})
    again{n} = LayerNormalization(half{n}, {own}_final_layer_norm_weight, {own}_final_layer_norm_bias)
    {linear("wide", "again", "fc1")}
    bent{n} = Gelu(wide{n})
    {linear("narrow", "bent", "fc2")}
    x{n + 1} = Add(half{n}, narrow{n})
    """


def build_graph(tensors: dict[str, Floats]) -> bytes:
    body = STEM + "".join(_layer(index) for index in range(LAYERS))
    model = onnx.parser.parse_model(
        '<ir_version: 9, opset_import: ["": 20, "com.microsoft": 1]>'
        f"encoder (float[N,{BANDS},{WINDOW}] levels) => (float[N,{WINDOW // 2},{WIDTH}] x{LAYERS}) {{{body}}}"
    )
    needed = {name for node in model.graph.node for name in node.input}
    for key, tensor in tensors.items():
        name = key.removeprefix("model.encoder.").replace(".", "_")
        if name == "embed_positions_weight":
            tensor = tensor[: WINDOW // 2]
        elif tensor.ndim == 2:
            tensor = tensor.T  # PyTorch keeps a linear layer's outputs first
        if name in needed:
            model.graph.initializer.append(onnx.numpy_helper.from_array(np.ascontiguousarray(tensor), name))
    return bytes(model.SerializeToString())
