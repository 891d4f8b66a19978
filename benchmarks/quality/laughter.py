"""Laughter and cheering against other sounds at equal loudness: `python -m benchmarks.quality.laughter`.

Every window is scored by models that heard nothing from its source.
"""

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks import sounds
from benchmarks.laughter_model import Windows, fit_heads, windows
from benchmarks.quality.intervals import bootstrap
from fondly.audio_features import voice_level
from fondly.audio_features.laughter import RULED_OUT, with_prior
from fondly.training.moments.fitting import grow, undersample


def held_out_scores(every: Windows) -> tuple[np.ndarray, np.ndarray]:
    """The small model's likelihoods, and the cascade's."""
    small, large = np.zeros((2, len(every.kind)))
    for fold in range(sounds.FOLDS):
        heads, test = fit_heads(every.where(every.fold != fold)), every.fold == fold
        small[test] = heads[0].likelihood(every.statistics[test])
        large[test] = heads[1].likelihood(np.hstack([every.encoded[test], every.statistics[test]]))
    return with_prior(small), with_prior(np.where(small >= RULED_OUT, large, small))


def loudness_scores(clean: Windows) -> np.ndarray:
    """The paper's 12 levels in a forest, on the same windows."""
    stretches = (
        sounds.at_level(stretch, 0.05)
        for clip in sounds.clips()
        for stretch in sounds.excerpts(sounds.samples_of(clip), sounds.window_counts(clip)[0])
    )
    table = np.array(
        [voice_level.voice_levels(voice_level.peaks(voice_level.halve_rate(s)))[1] for s in stretches]
    )
    scores = np.zeros(len(table))
    for fold in range(sounds.FOLDS):
        train = np.flatnonzero(clean.fold != fold)
        train = train[undersample(clean.joyful[train])]
        forest = grow(table[train], clean.joyful[train], list(range(12)))
        scores[clean.fold == fold] = forest.likelihood(table[clean.fold == fold])
    return scores


def auc(seen: Windows, scores: np.ndarray, source_power: float) -> str:
    def statistic(joyful, scores, weights):
        return roc_auc_score(joyful, scores, sample_weight=weights)

    return str(
        bootstrap(statistic, seen.joyful, scores, seen.weights(source_power), groups=seen.source, rounds=300)
    )


def main() -> None:
    every = windows()
    small, cascade = held_out_scores(every)
    own, rooms = ~every.altered, every.altered & np.isin(every.clip, every.clip[~every.altered])
    clean = every.where(own)
    print(f"{len(clean.kind)} windows of {len(set(clean.clip))} clips from {len(set(clean.source))} sources")
    print("AUC with every source weighing the same; with every clip weighing the same")
    for name, seen, scores in (
        ("Whisper cascade", clean, cascade[own]),
        ("  in a room, over other sound", every.where(rooms), cascade[rooms]),
        ("Small model alone", clean, small[own]),
        ("The paper's voice levels", clean, loudness_scores(clean)),
    ):
        print(f"  {name:31}{auc(seen, scores, 1)}; {auc(seen, scores, 0)}")
    print("Windows called joyful, by source: cascade; small model alone")
    for kind in (*sounds.KINDS, "other sounds"):
        part = clean.where(clean.kind == kind)
        cascade_share, small_share = (
            bootstrap(
                lambda x, w: np.average(x, weights=w),
                scores[own][clean.kind == kind] > 0.5,
                part.weights(1),
                groups=part.source,
            )
            for scores in (cascade, small)
        )
        print(f"  {kind:31}{cascade_share:.0%}; {small_share:.0%}")


if __name__ == "__main__":
    main()
