"""Our architecture: the first ten blocks of face_recognition's network, which already knows faces."""

from typing import Any

import keras
import numpy as np
from keras import layers
from numpy.typing import NDArray

from fondly.expressions import EMOTIONS
from fondly.training.emotion import window
from fondly.vision.dlib_weights import BLOCKS, HALVING, Convolution, read_weights

SIDE = 83  # pixels: every stride fits exactly, at two thirds of the size of the faces it was trained on
KEPT_BLOCKS = 10  # later ones hold most of the weights and care only who it is
CONTRAST = 0.2  # the standard deviation of a face as dlib scales it
KERNEL_SCALE = 0.03  # every filter starts with this spread, so that one learning rate suits them all

Pending = list[tuple[layers.BatchNormalization, NDArray[np.float32], NDArray[np.float32]]]


def face_resnet(sample: NDArray[np.float32]) -> keras.Model:
    """dlib froze its batch normalisation. It is put back here, with the statistics of `sample`."""
    stem, *convolutions = read_weights().convolutions
    pending: Pending = []
    face = keras.Input((window.SIDE, window.SIDE, 1))
    grey_stem = Convolution(stem.kernel.sum(axis=1, keepdims=True) * CONTRAST, stem.bias)
    x = _convolved(layers.Resizing(SIDE, SIDE)(face), grey_stem, pending, 2, "valid", pooled=True)
    x = layers.ReLU()(x)
    for block in range(KEPT_BLOCKS):
        first, second = convolutions[2 * block : 2 * block + 2]
        if block in HALVING:
            branch = _convolved(x, first, pending, 2, "valid")
            x = _halved(x, BLOCKS[block])
        else:
            branch = _convolved(x, first, pending)
        x = layers.ReLU()(layers.Add()([x, _convolved(layers.ReLU()(branch), second, pending)]))
    x = layers.ReLU()(_convolved(x, convolutions[2 * KEPT_BLOCKS], pending, 2))
    x = layers.BatchNormalization(momentum=0.95)(layers.GlobalAveragePooling2D()(x))
    logits = layers.Dense(len(EMOTIONS), kernel_initializer="zeros")(layers.Dropout(0.2)(x))
    _keep_function(face, pending, sample)
    return keras.Model(face, logits, name="face-resnet")


def _convolved(
    x: Any,
    weights: Convolution,
    pending: Pending,
    stride: int = 1,
    padding: str = "same",
    pooled: bool = False,
) -> Any:
    gain = weights.kernel.std(axis=(1, 2, 3)) / KERNEL_SCALE
    x = _filtered(x, weights.kernel / gain[:, None, None, None], stride, padding)
    if pooled:  # before the normalisation, which then has a quarter of the work
        x = layers.MaxPooling2D(3, 2)(x)
    normalisation = layers.BatchNormalization(momentum=0.95, epsilon=1e-5)
    x = normalisation(x)
    normalisation.set_weights([gain, weights.bias, np.zeros_like(gain), np.ones_like(gain)])
    pending.append((normalisation, gain, weights.bias))
    return x


def _filtered(x: Any, kernel: NDArray[np.float32], stride: int, padding: str) -> Any:
    layer = layers.Conv2D(len(kernel), kernel.shape[2:], stride, padding, use_bias=False)
    x = layer(x)
    layer.set_weights([kernel.transpose(2, 3, 1, 0)])
    return x


def _halved(x: Any, channels: int) -> Any:
    """dlib's shortcut averages 2 x 2 cells and adds empty channels. Here that is only where it starts."""
    kernel = np.eye(channels, x.shape[-1])[:, :, None, None] * np.full((2, 2), 0.25)
    return _filtered(x, kernel.astype(np.float32), 2, "valid")


def _keep_function(face: Any, pending: Pending, sample: NDArray[np.float32]) -> None:
    """Sets each normalisation so that, on faces like `sample`, it does what dlib's fixed layer did."""
    inputs = keras.Model(face, [normalisation.input for normalisation, _, _ in pending])(sample)
    for (normalisation, gain, bias), seen in zip(pending, map(np.asarray, inputs), strict=True):
        mean, variance = seen.mean(axis=(0, 1, 2)), seen.var(axis=(0, 1, 2))
        normalisation.set_weights([gain * np.sqrt(variance), bias + gain * mean, mean, variance])
