"""Stills from composed videos with planted moments among decoys: `python -m benchmarks.quality.stills`.

Each video's sounds come from sources that its laughter models were trained without.
"""

import argparse
import hashlib
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks import composed_video as composed
from benchmarks import sounds
from benchmarks.laughter_model import ear_without
from benchmarks.quality.intervals import bootstrap
from benchmarks.shared_data import BUILD, models_folder
from fondly.adapters.onnx_classifier import load_onnx_classifier
from fondly.audio_features.listening import listen
from fondly.media.video import probe_video
from fondly.scoring.estimators import load_estimators
from fondly.scoring.judging import Judge
from fondly.scoring.stills import Wish, best_stills, paper_seconds
from fondly.scoring.timeline import best_timeline, paper_timeline
from fondly.settings import Settings
from fondly.video_features.survey import survey
from fondly.vision.detector import load_detector

PICKS = 5  # as many as there are moments in a video
KEY_SECONDS = (1, 2, 8)  # a phone's, a messenger's and an editor's
PAPER_APART_SECONDS = 4


def video_of(split: str, index: int) -> tuple[Path, list[composed.Shot]]:
    """Kept under `build/` until the code that composes it changes."""
    recipe = hashlib.sha256(b"".join(Path(module.__file__).read_bytes() for module in (composed, sounds)))
    path = BUILD / "stills" / recipe.hexdigest()[:12] / f"{split}-{index}.mp4"
    rng = np.random.default_rng([composed.SPLITS.index(split), index])
    shots = composed.script(split, rng)
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        composed.write_video(
            path.with_suffix(".part"), shots, index % sounds.FOLDS, KEY_SECONDS[index % 3], rng
        )
        path.with_suffix(".part").rename(path)
    return path, shots


def outcomes(times: list[float], shots: list[composed.Shot]) -> Counter:
    """What each pick is. A pick that was not made counts against the method too."""
    starts, shown = np.cumsum([0, *(shot.seconds for shot in shots)]), set()
    counts = Counter({"missing": PICKS - len(times)})
    for seconds in times:
        index = min(np.searchsorted(starts, seconds + 1e-3) - 1, len(shots) - 1)
        shot = shots[index]
        if shot.kind == "blurred" or shot.smear(seconds - starts[index]):
            counts["blurred"] += 1
        elif shot.picture in shown:
            counts["repeated"] += 1
        else:
            counts["hit" if shot.kind in ("moment", "repeat") else shot.kind] += 1
            shown.add(shot.picture)
    return counts


def spaced(score: np.ndarray) -> list[float]:
    """The paper's score with a rule that it lacks, so that its picks aren't neighbouring seconds."""
    picks: list[float] = []
    for second in np.argsort(-score, kind="stable"):
        if all(abs(second + 0.5 - pick) >= PAPER_APART_SECONDS for pick in picks):
            picks.append(second + 0.5)
    return picks[:PICKS]


def picks(path: Path, fold: int, judge: Judge) -> dict[str, list[float]]:
    estimators, ear = load_estimators(None), ear_without(fold)
    with path.open("rb") as file:
        facts = probe_video(file)
        sound, small = (listen(file, facts, lambda one=one: one) for one in (ear, replace(ear, encoder=None)))
        sight, exact = survey(file, facts, judge.detector), survey(file, facts, None, exact=True)
    mute = replace(sound, laughter=0 * sound.laughter, remark="no sound")

    def best(heard):
        timeline = best_timeline(heard, sight, estimators)
        return [
            cut.seconds
            for cut in best_stills(lambda: path.open("rb"), facts, sight, timeline, judge, Wish(PICKS))
        ]

    paper = paper_timeline(sound, exact, estimators)
    return {
        "best": best(sound),
        "best, small laughter model": best(small),
        "best, sound removed": best(mute),
        "paper": [second + 0.5 for second in paper_seconds(paper, Wish(PICKS))],
        "paper, picks 4 s apart": spaced(paper.score),
        "even spacing": [round((index + 0.5) * facts.duration / PICKS * 24) / 24 for index in range(PICKS)],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=composed.SPLITS, default="test", help="they share no picture")
    parser.add_argument("--videos", type=int, default=40)
    options, settings = parser.parse_args(), Settings(models=models_folder())
    judge, results = Judge(load_detector(settings), load_onnx_classifier(settings)), defaultdict(list)
    for index in range(options.videos):
        path, shots = video_of(options.split, index)
        for method, times in picks(path, index % sounds.FOLDS, judge).items():
            results[method].append(outcomes(times, shots))
    print(
        f"{options.videos} composed videos ({options.split}), {PICKS} picks each: distinct planted moments; the rest"
    )
    for method, counts in results.items():
        rate = bootstrap(np.mean, [count["hit"] / PICKS for count in counts])
        rest = ", ".join(f"{n} {kind}" for kind, n in sum(counts, Counter()).most_common() if kind != "hit")
        print(f"  {method:28}{rate:.0%}; {rest or 'none'}")


if __name__ == "__main__":
    main()
