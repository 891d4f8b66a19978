"""The public sound clips, split by source, and the two-second windows that the laughter models learn from."""

import csv
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from benchmarks.shared_data import unpacked
from fondly.audio_features.mel import RATE

FOLDS = 5
JOY = {"laughter", "laughing", "applause", "clapping", "cheer", "crowd_cheering"}
KINDS = {
    "laughter": {"laughter", "laughing"},
    "cheering and applause": JOY - {"laughter", "laughing"},
    "crying": {"crying_baby"},
    "screams and shouts": {"shouting"},
    "machines": {
        "chainsaw",
        "vacuum_cleaner",
        "engine",
        "washing_machine",
        "helicopter",
        "airplane",
        "train",
    },
    "music": {"music"},
    "speech": {"read_speech", "meeting"},
}
ACTIVE_SHARE = 0.25  # of the power of a clip's loudest window; quieter windows may not hold its sound


class Clip(NamedTuple):
    path: Path
    label: str
    kind: str  # a key of `KINDS`, or "other sounds"
    source: str
    fold: int

    @property
    def joyful(self) -> bool:
        return self.label in JOY


@cache
def clips() -> tuple[Clip, ...]:
    """Each source is in one fold. Sources are dealt largest first, to the fold with least of their kind."""
    found = []
    for archive, column in (("joy", "group"), ("esc50_subset", "src_file"), ("speech", "group")):
        folder = unpacked(f"audio/{archive}")
        with (folder / "labels.csv").open(newline="") as file:
            for row in csv.DictReader(file):
                kind = next(
                    (kind for kind, labels in KINDS.items() if row["label"] in labels), "other sounds"
                )
                source = row[column].removeprefix("freesound-")  # ESC-50's sources are Freesound numbers too
                found.append(Clip(folder / row["file"], row["label"], kind, source, -1))
    kinds, folds, dealt = {clip.source: clip.kind for clip in found}, {}, Counter()
    for source, size in Counter(clip.source for clip in found).most_common():
        folds[source] = min(range(FOLDS), key=lambda fold: dealt[kinds[source], fold])
        dealt[kinds[source], folds[source]] += size**0.5
    return tuple(clip._replace(fold=folds[clip.source]) for clip in found)


@cache
def samples_of(clip: Clip) -> np.ndarray:
    resampler = av.AudioResampler("flt", "mono", RATE)
    with av.open(str(clip.path)) as container:
        frames = [out for frame in container.decode(audio=0) for out in resampler.resample(frame)]
    return np.concatenate([frame.to_ndarray()[0] for frame in frames])


def at_level(samples: np.ndarray, rms: float) -> np.ndarray:
    return (samples * (rms / (np.sqrt(np.mean(samples**2)) + 1e-9))).astype(np.float32)


def excerpts(samples: np.ndarray, most: int, seconds: int = 2) -> list[np.ndarray]:
    """Up to `most` stretches, spread over the parts of a clip where its sound is."""
    missing = max(0, seconds * RATE - len(samples))
    padded = np.pad(samples, (missing // 2, missing - missing // 2))
    stretches = sliding_window_view(padded, seconds * RATE)[::RATE]
    power = (stretches**2).mean(axis=1)
    active = np.flatnonzero(power >= ACTIVE_SHARE * power.max())
    return [
        stretches[active[i]] for i in np.unique(np.linspace(0, len(active) - 1, most).round().astype(int))
    ]


def at_home(samples: np.ndarray, background: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Two seconds of a clip as a phone might catch it: at another pitch, in a room, over something else."""
    pace = np.exp(rng.uniform(-0.17, 0.17))
    samples = np.interp(np.arange(0, len(samples) - 1, pace), np.arange(len(samples)), samples)
    choices = excerpts(np.pad(samples, rng.integers(RATE // 2)), 8)
    spectrum = np.fft.rfft(choices[rng.integers(len(choices))], 4 * RATE)
    decay = np.exp(-6.9 * np.arange(RATE) / RATE / rng.uniform(0.15, 0.8))  # to -60 dB
    room = at_level(rng.normal(size=RATE) * decay, rng.uniform(0, 1.2) / RATE**0.5)
    room[0] += 1
    hertz = np.fft.rfftfreq(4 * RATE, 1 / RATE) + 1
    microphone = (hertz / 1000) ** rng.uniform(-0.4, 0.4) / (1 + (hertz / rng.uniform(3500, 14000)) ** 8)
    heard = np.fft.irfft(spectrum * np.fft.rfft(room, 4 * RATE) * microphone)[: 2 * RATE]
    return at_level(heard, 1) + at_level(background, 10 ** (-rng.uniform(4, 25) / 20))


def window_counts(clip: Clip) -> tuple[int, int]:
    """How many of a clip's own windows to take, and how many altered ones. The scarce kinds get more."""
    plentiful = clip.kind in ("other sounds", "machines")
    own = 6 if clip.label == "meeting" else 2 if clip.kind == "other sounds" else 3
    return own, 8 if clip.joyful or clip.label == "shouting" else 1 if plentiful else 3


def any_clip(fold: int, kinds: tuple[str, ...], rng: np.random.Generator) -> Clip:
    choices = [clip for clip in clips() if clip.fold == fold and clip.kind in kinds]
    return choices[rng.integers(len(choices))]


def background(fold: int, rng: np.random.Generator, kinds=("speech", "music", "machines")) -> np.ndarray:
    """From the same fold, so that no source is heard on both sides of a split."""
    choices = excerpts(samples_of(any_clip(fold, kinds, rng)), 4)
    return choices[rng.integers(len(choices))]


def made_up(fold: int, rng: np.random.Generator) -> tuple[str, np.ndarray]:
    """Joyless sounds that the clips lack: several people talking at once, a room's hiss, a hum or a beep."""
    choice, length = rng.random(), 2 * RATE
    if choice < 0.45:
        voices = sum(at_level(background(fold, rng, ("speech",)), 1) for _ in range(rng.integers(2, 7)))
        return "speech", at_home(voices, rng.normal(size=length), rng)
    slope = np.arange(1, length // 2 + 2) ** rng.uniform(-1.2, 0.1)
    hiss = at_level(np.fft.irfft(np.fft.rfft(rng.normal(size=length)) * slope), 1)
    if choice < 0.8:
        return "machines", hiss
    turns = 2 * np.pi * np.arange(length) / RATE
    tone = np.sin(np.exp(rng.uniform(4, 7.5)) * turns) * (
        np.sin(rng.uniform(0, 6) * turns + 1) > rng.uniform(-2, 0.5)
    )
    return "machines", at_level(tone + hiss * 10 ** rng.uniform(-4, -0.5), 1)
