"""Reading a folder of labelled faces: a `labels.csv` beside the pictures, or a sub-folder for each expression."""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fondly.errors import FondlyError
from fondly.expressions import EMOTIONS
from fondly.training.sheets import read_sheet

# What the well-known data sets call the same expressions.
SYNONYMS = {
    "angry": "anger",
    "disgusted": "disgust",
    "afraid": "fear",
    "fearful": "fear",
    "happy": "happiness",
    "sad": "sadness",
    "surprised": "surprise",
}
UNUSED = ("contempt", "unknown", "nf")  # labels of FER+ and AffectNet that Fondly has no score for
SHARES = (0.7, 0.1, 0.2)  # of training, validation and test, as in the paper


class Labelled(NamedTuple):
    path: Path
    label: int  # in `EMOTIONS`
    votes: NDArray[np.float32]  # the share of the votes for each expression


def read_labels(folder: Path) -> list[Labelled]:
    listing = folder / "labels.csv"
    faces = _from_listing(listing) if listing.exists() else _from_folders(folder)
    if not faces:
        raise FondlyError(
            f"{folder} holds no labelled faces. Give it a labels.csv with the columns `file` and `label`, "
            f"or a sub-folder of pictures for each of {', '.join(EMOTIONS)}."
        )
    return faces


def split(faces: list[Labelled], shares: tuple[float, ...], seed: int) -> list[list[Labelled]]:
    """At random, with each expression divided in the same proportions."""
    rng = np.random.default_rng(seed)
    parts: list[list[Labelled]] = [[] for _ in shares]
    for label in range(len(EMOTIONS)):
        alike = rng.permutation([index for index, face in enumerate(faces) if face.label == label])
        cuts = np.round(np.cumsum(shares)[:-1] / sum(shares) * len(alike)).astype(int)
        for part, indices in zip(parts, np.split(alike, cuts), strict=True):
            part.extend(faces[index] for index in indices)
    return parts


def _from_folders(folder: Path) -> list[Labelled]:
    faces = []
    for part in sorted(folder.iterdir()):
        if part.is_dir() and part.name[0] not in ".@#" and (label := _label(part.name, part)) is not None:
            files = (path for path in sorted(part.rglob("*")) if path.is_file() and path.name[0] != ".")
            faces += [Labelled(path, label, _one_vote(label)) for path in files]
    return faces


def _from_listing(listing: Path) -> list[Labelled]:
    faces = []
    for line, row, _ in read_sheet(listing, ("file", "label"), lambda cell: "_".join(cell.lower().split())):
        where = f"{listing}, line {line}"
        if (label := _label(row.get("label", ""), where)) is not None:
            faces.append(Labelled(listing.parent / row.get("file", ""), label, _votes(row, label, where)))
    return faces


def _label(text: str, where: object) -> int | None:
    name = SYNONYMS.get(text.lower(), text.lower())
    if name not in (*EMOTIONS, *UNUSED):
        raise FondlyError(f"{where}: {text!r} is not one of {', '.join(EMOTIONS)}.")
    return EMOTIONS.index(name) if name in EMOTIONS else None


def _votes(row: dict[str, str], label: int, where: str) -> NDArray[np.float32]:
    try:
        votes = [float(row.get(f"votes_{name}") or 0) for name in EMOTIONS]
    except ValueError:
        votes = [math.nan]
    if not all(0 <= count < math.inf for count in votes):
        raise FondlyError(f"{where}: votes must be numbers, and not negative.")
    return np.divide(votes, sum(votes)).astype(np.float32) if sum(votes) else _one_vote(label)


def _one_vote(label: int) -> NDArray[np.float32]:
    return np.asarray(np.arange(len(EMOTIONS)) == label, np.float32)
