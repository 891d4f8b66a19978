"""The training loop, for a number of epochs or for as many as fit in a number of minutes."""

import math
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

import keras
import numpy as np
from numpy.typing import NDArray

from fondly.training.emotion.augment import augmented
from fondly.training.emotion.examples import Example
from fondly.training.emotion.window import standardised

BATCH = 32  # faces, as in the paper
WARM_UP = 0.02  # the share of the run over which the learning rate rises
WEIGHT_DECAY = 0.05
REBALANCE = 0.4  # a class is drawn in proportion to its size to the power of one minus this


class Schedule(NamedTuple):
    learning_rate: float  # at its peak
    epochs: int
    minutes: float | None  # the run ends at whichever comes first
    seed: int


class Epoch(NamedTuple):
    faces_seen: int
    loss: float
    accuracy: float
    validation_loss: float
    validation_accuracy: float


def rate_at(progress: float) -> float:
    """The share of the peak learning rate: a short rise, then half a cosine."""
    return min(progress / WARM_UP + 0.01, 1) * (1 + math.cos(math.pi * progress)) / 2


def draws(votes: NDArray[np.float32], rng: np.random.Generator) -> NDArray[np.intp]:
    """One epoch's faces. Those of rare classes come several times, and some common ones sit it out."""
    weights = votes @ np.maximum(votes.sum(axis=0), 1).astype(np.float64) ** -REBALANCE
    expected = weights * len(votes) / weights.sum()
    counts = np.floor(expected + rng.random(len(votes))).astype(np.intp)
    return rng.permutation(np.repeat(np.arange(len(votes)), counts))


def fit(
    model: keras.Model,
    examples: list[Example],
    validation: tuple[NDArray[np.float32], NDArray[np.float32]],
    schedule: Schedule,
    on_progress: Callable[[float], None],
) -> Iterator[Epoch]:
    """Trains on the share of the votes that each expression got, and yields after each epoch."""
    optimizer = keras.optimizers.Adam(schedule.learning_rate, weight_decay=WEIGHT_DECAY)
    optimizer.exclude_from_weight_decay(var_names=["bias", "beta", "gamma"])
    loss = keras.losses.CategoricalCrossentropy(from_logits=True)
    model.compile(optimizer, loss, metrics=["categorical_accuracy"], jit_compile=False)
    rng = np.random.default_rng(schedule.seed)
    votes = np.array([example.votes for example in examples])
    started, seen, progress = time.monotonic(), 0, 0.0
    while progress < 1:
        order, figures = draws(votes, rng), []
        for batch in np.resize(order, (max(len(order) // BATCH, 1), BATCH)):
            optimizer.learning_rate = schedule.learning_rate * rate_at(progress)
            faces = np.array([augmented(examples[i].grey, examples[i].points, rng) for i in batch])
            model.reset_metrics()
            figures.append(model.train_on_batch(standardised(faces), votes[batch]))
            seen += BATCH
            by_clock = (time.monotonic() - started) / 60 / (schedule.minutes or math.inf)
            progress = max(seen / (schedule.epochs * len(examples)), by_clock)
            on_progress(min(progress, 1))
            if progress >= 1:
                break
        checked = model.evaluate(*validation, batch_size=BATCH, verbose=0)
        yield Epoch(seen, *np.mean(figures, axis=0).tolist(), *checked)
