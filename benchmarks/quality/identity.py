"""Members found and strangers named on LFW crops, through the product's detector, embedder and matching.

All 60 members are registered at once from 3 photos each, which gives a stranger far more chances than a
family does. The threshold is cross-validated by person: chosen on half of the members' and strangers'
photos, and scored on the other half.
"""

import csv
from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

import numpy as np

from benchmarks.quality.intervals import bootstrap
from benchmarks.shared_data import DATA, models_folder, unpacked
from fondly.faces.stage import DECODED
from fondly.media.photo import open_photo
from fondly.settings import Settings
from fondly.vision.finder import FaceFinder, load_finder
from fondly.vision.limits import unit
from fondly.vision.matching import Limits, Member, group_unnamed, limits_for, match

DRAWS = 10  # of the references and of the halves
THRESHOLDS = np.arange(0.28, 0.38, 0.0025)
AIM = 0.95  # the threshold chosen is the lowest that finds this share of members' faces


class Faces(NamedTuple):
    embeddings: np.ndarray
    references: np.ndarray  # the members' faces as they are registered
    people: np.ndarray
    enrolled: np.ndarray


def embedding(finder: FaceFinder, path, *, as_reference: bool = False) -> np.ndarray:
    with path.open("rb") as file:
        embeddings = finder.find(open_photo(file, DECODED), as_reference=as_reference).embeddings
    return embeddings[:1].sum(axis=0)  # zeros, which match nobody, when no face is found


def lfw(finder: FaceFinder, step: int = 1) -> Faces:
    """Every `step`th person."""
    folder = unpacked("faces/lfw_grey_crops")
    with (folder / "labels.csv").open() as file:
        rows = list(csv.DictReader(file))
    chosen = set(sorted({row["person"] for row in rows})[::step])
    rows = [row for row in rows if row["person"] in chosen]
    files, enrolled = (
        [folder / row["file"] for row in rows],
        np.array([r["role"] == "enrolled" for r in rows]),
    )
    embeddings = np.array([embedding(finder, file) for file in files])
    references = np.zeros_like(embeddings)
    references[enrolled] = [embedding(finder, file, as_reference=True) for file in compress(files, enrolled)]
    return Faces(embeddings, references, np.array([row["person"] for row in rows]), enrolled)


def trial(faces: Faces, limits: Limits, references: int, seed: int, members: int = 60) -> np.ndarray:
    """The name given to each face: "" for none, and "-" for a face that took no part."""
    rng = np.random.default_rng(seed)
    names = rng.permutation(np.unique(faces.people[faces.enrolled]))[:members]
    shown = [rng.permutation(np.flatnonzero(faces.people == name))[:references] for name in names]
    family = [Member(n, faces.references[i], [None] * references) for n, i in zip(names, shown, strict=True)]
    count = len(faces.people)
    matches = match(faces.embeddings, np.arange(count), np.ones(count, int), family, [], limits)
    given = np.array([m.person or "" for m in matches], dtype=object)
    given[np.concatenate(shown)] = given[faces.enrolled & ~np.isin(faces.people, names)] = "-"
    return given


def cross_validated(faces: Faces) -> Iterator[tuple[np.ndarray, float]]:
    people = np.unique(faces.people)
    for seed in range(DRAWS):
        given = np.array([trial(faces, Limits(threshold), 3, seed) for threshold in THRESHOLDS])
        half = np.isin(faces.people, np.random.default_rng(seed).permutation(people)[::2])
        for tuning in (half, ~half):
            found = (given == faces.people)[:, tuning & faces.enrolled & (given[0] != "-")].mean(axis=1)
            best = min(np.flatnonzero(found >= AIM), default=-1)
            yield np.where(tuning, "-", given[best]), THRESHOLDS[best]


def figures(faces: Faces, trials) -> str:
    given = np.array(trials)
    tried, right = given != "-", given == faces.people
    wrong = tried & ~right & (given != "")

    def rate(hits, who) -> str:
        columns = hits.sum(axis=0)[who], tried.sum(axis=0)[who]
        return f"{bootstrap(lambda a, b: a.sum() / b.sum(), *columns, groups=faces.people[who]):.1%}"

    return (
        f"members found {rate(right, faces.enrolled)}, misnamed {rate(wrong, faces.enrolled)}; "
        f"strangers named {rate(wrong, ~faces.enrolled)}"
    )


def colour_pairs(finder: FaceFinder, limits: Limits) -> str:
    folder = DATA / "faces" / "deepface"
    with (folder / "master.csv").open() as file:
        pairs = [(row["file_x"], row["file_y"], row["Decision"] == "Yes") for row in csv.DictReader(file)]
    faces = {name: unit(embedding(finder, folder / name)) for name in {n for p in pairs for n in p[:2]}}
    near = np.array([np.linalg.norm(faces[a] - faces[b]) <= limits.threshold for a, b, _ in pairs])
    same = np.array([pair[2] for pair in pairs])
    return f"{near[same].sum()} of {same.sum()} same, {near[~same].sum()} of {(~same).sum()} different"


def main() -> None:
    settings = Settings(models=models_folder())
    finder = load_finder(settings)
    faces, limits = lfw(finder), limits_for(finder.embedder_name, settings)
    print(
        f"{finder.detector_name}, {finder.embedder_name}: no face in {(~faces.embeddings.any(axis=1)).sum()}"
    )
    trials, thresholds = zip(*cross_validated(faces), strict=True)
    print(f"Cross-validated (median threshold {np.median(thresholds):.3f}): {figures(faces, trials)}")
    print(f"At the shipped threshold of {limits.threshold}:")
    for members, references in ((60, 3), (60, 1), (60, 6), (5, 3), (1, 1)):
        trials = [trial(faces, limits, references, s, members) for s in range(DRAWS * 60 // members)]
        print(f"  {members} members, {references} references: {figures(faces, trials)}")
    print(f"  colour pairs matched: {colour_pairs(finder, limits)}")
    groups = [faces.people[g] for g in group_unnamed(faces.embeddings, np.arange(len(faces.people)), limits)]
    strays = sum(len(group) - np.unique(group, return_counts=True)[1].max() for group in groups)
    print(f"  unnamed: {len(groups)} groups hold {sum(map(len, groups))} faces, {strays} of another person")


if __name__ == "__main__":
    main()
