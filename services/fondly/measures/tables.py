"""The per-second tables. They are kept with the video, so training and retuning need no decoding."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.typing import NDArray

from fondly import keys

Table = NDArray[np.float32]

VOICE_FEATURES = tuple(f"{kind}-VAL {w} ms x{m}" for kind in "AR" for w in (100, 500, 1000) for m in (7, 9))
GAZE_FEATURES = tuple(
    f"{kind}-DoG {t} ms {n} levels" for kind in "AR" for t in (250, 500) for n in (8, 64, 256)
)


def with_changes(absolute: Table) -> Table:
    """The absolute features, then the change in each from the second before. The first second has none."""
    return np.hstack([absolute, np.diff(absolute, axis=0, prepend=absolute[:1])]).astype(np.float32)


def smoothed(values: Table, weights: Sequence[float]) -> Table:
    """A centred moving average. Near either end, the average of the values that there are."""
    inner = slice(len(weights) // 2, len(weights) // 2 + len(values))
    return (np.convolve(values, weights) / np.convolve(np.ones(len(values)), weights))[inner].astype(
        np.float32
    )


def sound_key(video: str) -> str:
    return keys.derived(video) + "sound.npz"


def sight_key(video: str) -> str:
    return keys.derived(video) + "sight.npz"


@dataclass(frozen=True)
class Arrays:
    """A record of arrays and plain values, stored as `.npz` with no pickles."""

    def to_bytes(self) -> bytes:
        out = io.BytesIO()
        np.savez_compressed(out, allow_pickle=False, **{f.name: getattr(self, f.name) for f in fields(self)})
        return out.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            return cls(**{name: array if array.ndim else array.item() for name, array in arrays.items()})


@dataclass(frozen=True)
class Sound(Arrays):
    voice: Table  # a row for each second, in the order of `VOICE_FEATURES`
    laughter: Table  # for each second, the likelihood of laughter, cheering or applause
    model: str  # what judged the laughter; empty with no sound
    remark: str  # why there is no sound; empty if there is


@dataclass(frozen=True)
class Sight(Arrays):
    gaze: Table  # a row for each second, in the order of `GAZE_FEATURES`
    exact: bool  # whether gaze comes from frames 250 ms apart, or is estimated from key frames
    key_times: NDArray[np.float64]  # seconds at which decoding can start
    # One row for each frame that was glanced at:
    times: NDArray[np.float64]
    sharpness: Table
    exposure: Table
    detail: Table
    people: Table  # 0 with no face; towards 1 with several that are large enough to matter
    layouts: NDArray[np.uint8]  # a tiny colour thumbnail, to tell one scene from another
