"""The small results that work events carry and the catalogue keeps."""

from pydantic import BaseModel, ConfigDict

Box = tuple[int, int, int, int]  # x, y, width, height in the full-size picture's upright pixels


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Quality(Frozen):
    """How a picture looks, whoever is in it. Each figure runs from 0 (bad) to 1 (good)."""

    sharpness: float  # below 0.35 a parent would call it blurred
    exposure: float  # below 0.25 it is too dark or too bright to keep
    level: float  # 1 unless the straight lines in it are clearly tilted
    detail: float  # how much there is to see: 0 for a wall, a pocket or a lens cap
    photographic: float  # below 0.5 it looks like a screenshot, a receipt or a meme


class Face(Frozen):
    box: Box
    confidence: float
    sharpness: float  # on the scale of `Quality.sharpness`
    frontal: float  # 1 facing us, 0 in profile
    whole: float  # the share of the head that is inside the picture


class Picture(Frozen):
    """What the faces stage learns from its one decoding of a photo or still."""

    width: int
    height: int
    quality: Quality
    fingerprint: str  # hex; compare with `fondly.vision.likeness`
    faces: tuple[Face, ...]
    detector: str
    embedder: str


class Still(Frozen):
    seconds: float  # from the video's first frame
    key: str  # a full-size, upright sRGB JPEG
    score: float
    partying: float
    interest: float
    reasons: tuple[str, ...]  # about its moment in the video; what its faces show is judged later
