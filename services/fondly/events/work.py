"""Private events, each a step of one job in the ledger. They carry references, never pixels.

A `ref` is what `Store.open` takes: an object key, or a `file:` URI for an original indexed in place.
"""

from typing import Literal

from fondly.errors import Code
from fondly.events.results import Frozen, Picture, Still


class Job(Frozen):
    """One sending of one piece of work owed."""

    item: str  # the id of the photo, video or still; for a file not yet identified, of its location
    generation: int  # rises when the item is reprocessed
    attempt: int  # rises when the dispatcher sends it again
    size: int = 0  # of the file, in bytes; deadlines grow with it

    def scratch(self, name: str) -> str:
        """The key of an object that lives only until this job is recorded."""
        return f"work/{self.item}/{self.generation}/{name}"


class Work(Frozen):
    version: Literal[1] = 1
    job: Job


class FileFound(Work):
    ref: str


class PictureReady(Work):
    ref: str


class FacesFound(Work):
    picture: Picture
    faces_key: str | None  # `.npz` of `crops` and `embeddings`, a row for each face; None with no faces


class PictureAnalyzed(Work):
    picture: Picture
    faces_key: str | None
    scores: tuple[tuple[float, ...], ...]  # for each face, in the order of `EMOTIONS`
    classifier: str


class VideoReady(Work):
    ref: str


class SoundMeasured(Work):
    ref: str
    sound_key: str


class VideoMeasured(Work):
    ref: str
    sound_key: str
    sight_key: str


class StillsCut(Work):
    stills: tuple[Still, ...]
    model: str
    remark: str | None  # what the family should know, such as that no sound track could be decoded


class WorkFailed(Work):
    stage: str
    code: Code
    reason: str
