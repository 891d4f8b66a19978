"""Rebuilds the shipped forests from composed recordings: `python -m benchmarks.shipped_forests`."""

from pathlib import Path

import cv2
import numpy as np

from benchmarks import composed_video as composed
from benchmarks import sounds
from fondly.audio_features import voice_level
from fondly.measures.tables import GAZE_FEATURES, VOICE_FEATURES
from fondly.scoring import estimators
from fondly.training.moments.fitting import fit
from fondly.video_features import gaze

RECORDINGS = 30  # of two minutes each, for each forest
PICTURES = (
    *composed.SMILING[::2],
    *composed.UNSMILING[::2],
    *composed.NOBODY[::2],
)  # none from the test half


def party(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Talk with bursts of laughter and cheering, and fewer of other loud sounds."""
    kinds = rng.choice([*composed.JOYFUL, *composed.JOYLESS, None], 30, p=[0.12, 0.06, *[0.02] * 4, 0.74])
    shots = [composed.Shot("", "", kind, int(rng.integers(2, 7))) for kind in kinds]
    samples = voice_level.halve_rate(composed.soundtrack(shots, rng.integers(sounds.FOLDS), rng))
    labels = np.repeat([shot.sound in composed.JOYFUL for shot in shots], [shot.seconds for shot in shots])
    return voice_level.voice_levels(voice_level.peaks(samples)), labels


def stroll(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """A camera that wanders over a wall of pictures, and sometimes dwells. Every other one is seen by key frames."""
    wall = np.hstack([composed.picture(name, 320) for name in rng.permutation(PICTURES)])
    wall, place, histograms, labels = cv2.cvtColor(wall, cv2.COLOR_RGB2GRAY), 0.0, [], []
    for dwelling in rng.random(24) < 0.3:
        seconds, pace = rng.integers(3, 8), rng.uniform(0, 2.5) if dwelling else np.exp(rng.uniform(0.7, 4))
        labels += [dwelling] * seconds
        for _ in range(seconds * gaze.TICKS_PER_SECOND):
            place += pace * rng.normal(0 if dwelling else 0.6)  # pixels a tick, of a view 160 wide
            left, top = (
                round(place) % (wall.shape[1] - 160),
                int(np.clip(45 + rng.normal() * pace / 4, 0, 90)),
            )
            seen = wall[top : top + 90, left : left + 160] + rng.normal(0, 1, (90, 160))
            histograms.append(gaze.histogram(seen.clip(0, 255).astype(np.uint8)))
    if step := rng.choice([0, 0, 0, 4, 8, 16]):
        times = np.arange(0, len(histograms), step) / gaze.TICKS_PER_SECOND
        return gaze.estimated_gaze(times, histograms[::step], len(labels)), np.array(labels)
    return gaze.exact_gaze(histograms, len(labels)), np.array(labels)


def main() -> None:
    for kind, record, names in (("partying", party, VOICE_FEATURES), ("interested", stroll, GAZE_FEATURES)):
        rng = np.random.default_rng(0)
        table, labels = map(np.concatenate, zip(*(record(rng) for _ in range(RECORDINGS)), strict=True))
        result = fit(table, labels)
        Path(estimators.__file__).with_name(f"{kind}.npz").write_bytes(result.forest.to_bytes())
        print(
            f"{kind}: {labels.sum()} of {len(labels)} seconds; {', '.join(names[i] for i in result.features)}"
        )
        print(f"  10-fold F-measure {result.f_measure:.3f}; with all 12 features {result.f_measure_all:.3f}")


if __name__ == "__main__":
    main()
