"""Rebuilds the shipped laughter models from the public clips: `python -m benchmarks.laughter_model`."""

import hashlib
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks import sounds
from benchmarks.shared_data import BUILD, models_folder
from fondly.audio_features import laughter, mel
from fondly.audio_features.laughter import Ear, Head
from fondly.audio_features.whisper import load_encoder

JOYFUL_KINDS = ("laughter", "cheering and applause")
SMALL_C, WHISPER_C = 0.03, 0.005  # inverse strengths of the L2 penalty
MADE_UP_PER_FOLD = 40


class Windows(NamedTuple):
    encoded: np.ndarray
    statistics: np.ndarray
    kind: np.ndarray
    source: np.ndarray
    fold: np.ndarray
    clip: np.ndarray
    altered: np.ndarray  # put in a room with a background, or made up

    @property
    def joyful(self) -> np.ndarray:
        return np.isin(self.kind, JOYFUL_KINDS)

    def where(self, mask: np.ndarray) -> "Windows":
        return Windows(*(column[mask] for column in self))

    def weights(self, source_power: float) -> np.ndarray:
        """Clips weigh the same at 0 and sources at 1. A clip's own windows weigh as much as its altered ones."""
        parts = list(zip(self.clip, self.altered, strict=True))
        windows, clips = (
            Counter(parts),
            Counter(source for source, _ in set(zip(self.source, self.clip, strict=True))),
        )
        return np.array(
            [1 / windows[part] / clips[s] ** source_power for part, s in zip(parts, self.source, strict=True)]
        )


@cache
def windows() -> Windows:
    """Kept under `build/` until the code that makes them changes."""
    recipe = hashlib.sha256(b"".join(Path(name).read_bytes() for name in (sounds.__file__, mel.__file__)))
    path = BUILD / "laughter" / f"{recipe.hexdigest()[:12]}.npz"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez(path, **_measure()._asdict())
    return Windows(**np.load(path))


def _measure() -> Windows:
    encoder, rng, rows = load_encoder(models_folder()), np.random.default_rng(0), []
    if encoder is None:
        raise SystemExit("This needs whisper-tiny, and the hub can't be reached.")

    def add(stretches, *facts):
        levels = mel.levelled(np.stack([mel.mel_power(stretch).T for stretch in stretches]))
        rows.extend((*pair, *facts) for pair in zip(encoder(levels), mel.statistics(levels), strict=True))

    for clip in sounds.clips():
        samples, facts = sounds.samples_of(clip), (clip.kind, clip.source, clip.fold, str(clip.path))
        own, altered = sounds.window_counts(clip)
        add(sounds.excerpts(samples, own), *facts, False)
        add(
            [sounds.at_home(samples, sounds.background(clip.fold, rng), rng) for _ in range(altered)],
            *facts,
            True,
        )
    for index in range(sounds.FOLDS * MADE_UP_PER_FOLD):
        fold, name = index % sounds.FOLDS, f"made up {index}"
        kind, samples = sounds.made_up(fold, rng)
        add([samples], kind, name, fold, name, True)
    return Windows(*map(np.array, zip(*rows, strict=True)))


def fit_heads(seen: Windows) -> tuple[Head, Head]:
    """Sources weigh by the root of their clips, and the two classes weigh the same."""
    weights = seen.weights(0.5)
    for side in (seen.joyful, ~seen.joyful):
        weights[side] *= len(weights) / 2 / weights[side].sum()
    small = _fit(seen.statistics, np.where(seen.joyful, "laughter", "other"), weights, SMALL_C)
    return small, _fit(np.hstack([seen.encoded, seen.statistics]), seen.kind, weights, WHISPER_C)


def _fit(features: np.ndarray, kinds: np.ndarray, weights: np.ndarray, strength: float) -> Head:
    mean, deviation = features.mean(axis=0), features.std(axis=0) + 1e-6
    model = LogisticRegression(C=strength, max_iter=300).fit((features - mean) / deviation, kinds, weights)
    slopes, bias = model.coef_ / deviation, model.intercept_
    if len(slopes) == 1:  # two classes come as one logit
        slopes, bias = np.vstack([0 * slopes, slopes]), np.append(0, bias)
    joyful = np.isin(model.classes_, JOYFUL_KINDS)
    return Head(slopes.T.astype(np.float32), (bias - slopes @ mean).astype(np.float32), joyful)


@cache
def ear_without(fold: int) -> Ear:
    """The product's models, trained without one fold's sources."""
    return Ear(*fit_heads(windows().where(windows().fold != fold)), load_encoder(models_folder()))


if __name__ == "__main__":
    for name, head in zip((laughter.SMALL, laughter.WHISPER), fit_heads(windows()), strict=True):
        Path(laughter.__file__).with_name(f"{name}.npz").write_bytes(head.to_bytes())
