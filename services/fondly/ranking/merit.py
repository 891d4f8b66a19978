"""How much a family would want to keep one picture, from the factors that the first paper's users named."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from fondly.events.results import Face, Quality
from fondly.expressions import DISTRESS, HAPPINESS

Flaw = Literal["not a photo", "badly exposed", "empty", "blurred"]

# Set by judgement, and summing to 1. A household's ratings can replace them: see `fondly.ratings`.
WEIGHTS: Mapping[str, float] = {
    "smiles": 0.24,
    "sharp": 0.15,
    "people": 0.12,
    "members": 0.10,
    "facing": 0.07,
    "at_ease": 0.07,
    "exposure": 0.06,
    "whole_heads": 0.05,
    "scene": 0.05,
    "lively": 0.04,
    "unusual": 0.03,
    "level": 0.02,
}

# The points on `Quality`'s scales past which nobody would keep a picture.
BLURRED, BADLY_EXPOSED, EMPTY, NOT_A_PHOTO = 0.35, 0.25, 0.1, 0.5
BYSTANDER = 0.35  # a stranger's face under this share of the largest face's height is in the background
SUBJECT_SIZE = 0.06  # a face counts in full from this share of the picture's shorter side
CLOSE_UP = 0.5  # a face with this share of the picture's area leaves no clue to what was going on
SMILING = 0.6  # the happiness score from which we say that someone seems to smile


class Subject(NamedTuple):
    face: Face
    scores: Sequence[float]  # in the order of `EMOTIONS`
    name: str | None = None  # a member's


class Merit(NamedTuple):
    value: float  # 0 to 1
    flaw: Flaw | None  # what rules it out
    reasons: tuple[str, ...]
    factors: Mapping[str, float]


def merit(
    quality: Quality,
    size: tuple[int, int],
    subjects: Sequence[Subject],
    *,
    lively: float = 0.5,
    unusual: bool = False,
    weights: Mapping[str, float] = WEIGHTS,
) -> Merit:
    """`lively` is a still's score in its video; a photo, which someone chose to take, sits in the middle."""
    subjects = foreground(subjects)
    prominence = min(1.0, max((s.face.box[3] for s in subjects), default=0) / min(size) / SUBJECT_SIZE)
    area = max((s.face.box[2] * s.face.box[3] for s in subjects), default=0) / (size[0] * size[1])
    smiles = [s.scores[HAPPINESS] for s in subjects] or [0.0]
    face_sharpness = _mean([s.face.sharpness for s in subjects], quality.sharpness)
    factors = {
        "smiles": prominence * (max(smiles) + _mean(smiles)) / 2,
        "sharp": prominence * face_sharpness + (1 - prominence) * quality.sharpness,
        "people": prominence * (1 - 0.4 ** len(subjects)),
        "members": 1 - 0.3 ** sum(s.name is not None for s in subjects),
        "facing": prominence * _mean([s.face.frontal for s in subjects]),
        "at_ease": 1 - max((sum(s.scores[i] for i in DISTRESS) for s in subjects), default=0.0),
        "exposure": quality.exposure,
        "whole_heads": _mean([s.face.whole for s in subjects], 0.5),
        "scene": quality.detail * (1 - min(1.0, area / CLOSE_UP)),
        "lively": lively,
        "unusual": float(unusual),
        "level": quality.level,
    }
    value = sum(weights[name] * factor for name, factor in factors.items())
    return Merit(value, _flaw(quality, subjects, factors["sharp"]), _reasons(subjects, factors), factors)


def foreground(subjects: Sequence[Subject]) -> list[Subject]:
    tallest = max((s.face.box[3] for s in subjects), default=0)
    return [s for s in subjects if s.name or s.face.box[3] >= BYSTANDER * tallest]


def listing(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _mean(values: Sequence[float], default: float = 0.0) -> float:
    return sum(values) / len(values) if values else default


def _flaw(quality: Quality, subjects: Sequence[Subject], sharp: float) -> Flaw | None:
    if quality.photographic < NOT_A_PHOTO:
        return "not a photo"
    if quality.exposure < BADLY_EXPOSED:
        return "badly exposed"
    if quality.detail < EMPTY and not subjects:
        return "empty"
    return "blurred" if sharp < BLURRED else None


def _reasons(subjects: Sequence[Subject], factors: Mapping[str, float]) -> tuple[str, ...]:
    """At least one. An expression is a guess about a face, and is worded as one."""
    names = sorted(s.name for s in subjects if s.name)
    smiling = [s for s in subjects if s.scores[HAPPINESS] >= SMILING]
    reasons = []
    if len(smiling) == len(subjects) > 1:
        reasons.append("everyone seems to be smiling")
    elif smiling_names := sorted(s.name for s in smiling if s.name):
        reasons.append(f"{listing(smiling_names)} {'seem' if smiling_names[1:] else 'seems'} to be smiling")
    elif smiling:
        reasons.append("looks like smiles" if smiling[1:] else "looks like a smile")
    if len(names) > 1:
        reasons.append(f"{listing(names)} together")
    elif len(subjects) > 2:
        reasons.append(f"{len(subjects)} people together")
    elif names and not smiling:
        reasons.append(f"{names[0]} is in it")
    if factors["unusual"]:
        reasons.append("away from the usual places")
    if factors["facing"] > 0.75:
        reasons.append("faces turned to the camera" if subjects[1:] else "facing the camera")
    if factors["sharp"] > 0.6 and factors["exposure"] > 0.6:
        reasons.append("sharp and well lit")
    if not subjects:
        reasons.insert(0, "sets the scene")
    return tuple(reasons[:3]) or ("someone is in it",)
