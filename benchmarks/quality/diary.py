"""The selection methods on composed days, through the real commands, each with the same number of picks."""

import argparse
import random
import tempfile
from collections import defaultdict
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np

from benchmarks.commands import environment, fondly
from benchmarks.composed_days import REFERENCES, Shot, compose_day, identities
from benchmarks.quality.intervals import bootstrap
from fondly.ranking.methods import METHODS

PICKS = 5


def measure(picks: list[str], shots: dict[str, Shot], faces: dict[str, list[dict]]) -> dict[str, float]:
    """Time coverage is the share of the day's moments within an hour of a pick."""
    sound = {name: shot for name, shot in shots.items() if not shot.junk}
    kept = [name for name in picks if name in sound]
    sources = [shots[name].source for name in picks if shots[name].source]
    members = {shot.member for shot in sound.values()} - {None}
    moments = np.array(list({shot.source: shot.taken.timestamp() for shot in sound.values()}.values()))
    gaps = abs(moments[:, None] - [shots[name].taken.timestamp() for name in picks]).min(axis=1)
    feelings = {name: {face["emotion"] for face in faces[name] if face["person"]} for name in sound}
    recognised = members & {face["person"] for name in sound for face in faces[name]}
    shown = {sound[name].member for name in kept}
    felt = {feeling for name in sound for feeling in feelings[name]}
    return {
        "repeats": 1 - len(set(sources)) / len(sources) if sources else 0.0,
        "junk": 1 - len(kept) / len(picks),
        "members shown": len(shown & members) / len(members),
        "recognised members shown": len(shown & recognised) / len(recognised),
        "time coverage": float((gaps <= 3600).mean()),
        "emotion coverage": len({feeling for name in kept for feeling in feelings[name]}) / len(felt),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=15)
    parser.add_argument("--seed", type=int, default=1, help="0 is for development; the figures are from 1")
    parser.add_argument("--keep", type=Path, help="a folder to leave the photos and the library in")
    options = parser.parse_args()
    rng = random.Random(options.seed)
    with tempfile.TemporaryDirectory() as scratch:
        root = options.keep or Path(scratch)
        (folder := root / "photos").mkdir(parents=True)
        starts = [datetime(2024, 3, 1) + timedelta(days=n) for n in range(options.days)]
        days = {f"{day:%Y-%m-%d}": compose_day(folder, day, rng) for day in starts}
        env = environment(root / "library")
        for name, photos in identities().items():
            fondly(env, "people", "add", name, *photos[:REFERENCES])
        fondly(env, "import", folder)
        media = fondly(env, "media", "--json")
        faces = {Path(record["path"]).name: record["faces"] for record in media}
        picks = {
            method: {
                page["date"]: [Path(picture["path"]).name for picture in page["pictures"]]
                for page in fondly(env, "diary", "--method", method, "--count", PICKS, "--json")
            }
            for method in METHODS
        }
    picks["random"] = {day: rng.sample(sorted(shots), PICKS) for day, shots in days.items()}
    print(f"{options.days} composed days, {len(media)} files, {PICKS} picks a day; means with 95% intervals")
    for method, chosen in picks.items():
        figures = defaultdict(list)
        for day, shots in days.items():
            for name, value in measure(chosen[day], shots, faces).items():
                figures[name].append(value)
        print(
            f"{method:14}",
            *(f"{name} {bootstrap(np.mean, values):.0%}" for name, values in figures.items()),
            sep="  ",
        )


if __name__ == "__main__":
    main()
