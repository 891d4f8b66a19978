"""The networks that the REDES paper compares. They see the same grey window as ours, enlarged if asked."""

from pathlib import Path
from typing import Any

import keras
import numpy as np
from keras import layers
from numpy.typing import NDArray
from safetensors import safe_open

from fondly.expressions import EMOTIONS
from fondly.training.emotion import window
from fondly.training.emotion.architectures import Vgg
from fondly.vision import hub

HIDDEN = 256  # units in each of two dense layers; ImageNet's 4,096 are for a thousand classes
ALEXNET_SIDE = 99  # pixels; with fewer, its strides leave less than 2 x 2 cells


def vgg(shape: Vgg, frozen_blocks: int, side: int, models: Path | None) -> keras.Model:
    """ImageNet's weights are kept in `models`. With None it starts from random ones."""
    face = keras.Input((window.SIDE, window.SIDE, 1))
    x = layers.Resizing(side, side)(face)
    convolutions = []
    for index, block in enumerate(shape.blocks):
        for channels in block:
            convolutions.append(_convolution(channels, 3, trainable=index >= frozen_blocks))
            x = convolutions[-1](x)
        # Rounding up keeps the edge of a small picture, and changes nothing at 224 pixels.
        x = layers.MaxPooling2D(padding="same")(x)
    if models:
        for layer, weights in zip(convolutions[: shape.inherited], _imagenet(shape, models), strict=False):
            layer.set_weights(weights)
    return keras.Model(face, _head(x))


def alexnet(side: int) -> keras.Model:
    """From random weights, since the hub has none from AlexNet's makers."""
    face = keras.Input((window.SIDE, window.SIDE, 1))
    x = layers.Resizing(max(side, ALEXNET_SIDE), max(side, ALEXNET_SIDE))(face)
    x = layers.MaxPooling2D(3, 2)(_convolution(96, 11, strides=4)(x))
    x = layers.MaxPooling2D(3, 2)(_convolution(256, 5)(x))
    for channels in (384, 384, 256):
        x = _convolution(channels, 3)(x)
    return keras.Model(face, _head(layers.MaxPooling2D(3, 2)(x)))


def _convolution(channels: int, side: int, **options: Any) -> Any:
    return layers.Conv2D(
        channels, side, padding="same", activation="relu", kernel_initializer="he_normal", **options
    )


def _head(x: Any) -> Any:
    x = layers.Flatten()(x)
    for _ in range(2):
        x = layers.Dropout(0.3)(layers.Dense(HIDDEN, activation="relu")(x))
    return layers.Dense(len(EMOTIONS), kernel_initializer="zeros")(x)


def _imagenet(shape: Vgg, models: Path) -> list[list[NDArray[np.float32]]]:
    """Each convolution's kernel and bias. The first is summed over the colours, to take grey."""
    to = models / "hub" / f"{Path(shape.weights).name}.safetensors"
    with safe_open(hub.fetch(shape.weights, "model.safetensors", to, retry_after=0), "np") as file:
        names = file.keys()
        numbers = sorted({int(name.split(".")[1]) for name in names if name.startswith("features.")})
        found = [
            [
                file.get_tensor(f"features.{n}.weight").transpose(2, 3, 1, 0),
                file.get_tensor(f"features.{n}.bias"),
            ]
            for n in numbers
        ]
    found[0][0] = found[0][0].sum(axis=2, keepdims=True)
    return found
