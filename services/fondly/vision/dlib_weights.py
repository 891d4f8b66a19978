"""Reads the weights of face_recognition's network from dlib's file, without dlib."""

import importlib.util
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fondly.errors import FondlyError

Floats = NDArray[np.float32]

# The output channels of each residual block. A block that widens, and the last one, halves the picture.
BLOCKS = (32, 32, 32, 64, 64, 64, 64, 128, 128, 128, 256, 256, 256, 256)
HALVING = (3, 7, 10, 13)
MEAN_RGB = (122.782, 117.001, 104.298)  # the input is (pixel - mean) / 256
_LAYER = re.compile(rb"\x05con_4|\x07affine_|\x04fc_2\x01\x80\x02\x00\x01")
_TENSOR_HEADER = 5  # integers: a version and four dimensions


class Convolution(NamedTuple):
    kernel: Floats  # output, input, height, width
    bias: Floats


class Weights(NamedTuple):
    convolutions: list[Convolution]  # the stem, then two for each block
    projection: Floats  # 256 x 128


def read_weights() -> Weights:
    """Each convolution comes with the affine layer after it folded in."""
    tensors = _tensors(_weights_file().read_bytes())
    convolutions: list[Convolution] = []
    channels = 3
    for raw, affine in zip(tensors[:-1:2], tensors[1::2], strict=True):
        gain, shift = np.split(affine, 2)
        side = 3 if convolutions else 7
        kernel = raw[: -len(gain)].reshape(len(gain), channels, side, side)
        channels = len(gain)
        convolutions.append(
            Convolution(_flushed(kernel * gain[:, None, None, None]), raw[-channels:] * gain + shift)
        )
    return Weights(convolutions, _flushed(tensors[-1].reshape(channels, -1)))


def _flushed(weights: Floats) -> Floats:
    """Weight decay left some weights so small that their products are denormal, which is slow."""
    return np.where(np.abs(weights) < 1e-12, np.float32(0), weights)


def _weights_file() -> Path:
    # Importing the package would need pkg_resources, which current setuptools lacks.
    package = importlib.util.find_spec("face_recognition_models")
    if package is None or package.origin is None:
        raise FondlyError("The face_recognition_models package is missing. Install Fondly again.")
    return Path(package.origin).parent / "models" / "dlib_face_recognition_resnet_model_v1.dat"


def _tensors(data: bytes) -> list[Floats]:
    """The parameters that follow each layer's name. An integer is its length in a byte, then its bytes."""
    tensors = []
    at = 0
    while layer := _LAYER.search(data, at):
        at, header = layer.end(), []
        for _ in range(_TENSOR_HEADER):
            header.append(int.from_bytes(data[at + 1 : at + 1 + data[at]], "little"))
            at += 1 + data[at]
        tensors.append(np.frombuffer(data, "<f4", int(np.prod(header[1:])), at))
        at += tensors[-1].nbytes
    return tensors
