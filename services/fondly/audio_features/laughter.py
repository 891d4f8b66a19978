"""Tells laughter, cheering and applause from other sounds, whatever their loudness.

A small model on mel statistics hears every window. Those it can't rule out go on to Whisper's encoder.
"""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import resources

import numpy as np
from numpy.typing import NDArray

from fondly.audio_features import mel
from fondly.audio_features.mel import Floats
from fondly.measures.tables import Arrays

Encoder = Callable[[Floats], Floats]

SMALL, WHISPER = "laughter-mel-1", "laughter-whisper-tiny-1"
RULED_OUT = 0.02  # the small model's likelihood below which the encoder isn't asked
PRIOR_ODDS = 1 / 3  # the models were trained on even odds, and no video is half laughter
SILENT_POWER = 1e-6  # mean band power at about -65 dB of full scale: only the microphone's own noise is left


@dataclass(frozen=True)
class Head(Arrays):
    """A softmax over kinds of sound."""

    weights: Floats  # features by kinds
    bias: Floats
    joyful: NDArray[np.bool_]  # for each kind

    @classmethod
    def shipped(cls, name: str) -> "Head":
        return cls.from_bytes((resources.files(__package__) / f"{name}.npz").read_bytes())

    def likelihood(self, features: Floats) -> Floats:
        logits = features @ self.weights + self.bias
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return np.asarray(odds[:, self.joyful].sum(axis=1) / odds.sum(axis=1), np.float32)


@dataclass(frozen=True)
class Ear:
    small: Head
    large: Head
    encoder: Encoder | None  # None where Whisper's weights can't be had

    @property
    def name(self) -> str:
        return WHISPER if self.encoder else SMALL

    def laughter(self, windows: Floats) -> Floats:
        """For each window of mel power."""
        levels = mel.levelled(windows)
        statistics = mel.statistics(levels)
        likelihood = self.small.likelihood(statistics) * (windows.mean(axis=(1, 2)) > SILENT_POWER)
        asked = likelihood >= RULED_OUT
        if self.encoder and asked.any():
            likelihood[asked] = self.large.likelihood(
                np.hstack([self.encoder(levels[asked]), statistics[asked]])
            )
        return with_prior(likelihood)


def with_prior(likelihood: Floats) -> Floats:
    return likelihood * PRIOR_ODDS / (likelihood * PRIOR_ODDS + 1 - likelihood)
