"""What Fondly knows of a picture, as it goes into tags."""

from dataclasses import dataclass
from datetime import datetime

from fondly.catalogue.media import Media
from fondly.expressions import strongest
from fondly.metadata.capture import GUESS
from fondly.metadata.facts import Place, Region, place_at
from fondly.metadata.regions import region_of


@dataclass(frozen=True)
class Labels:
    faces: tuple[tuple[Region, tuple[float, ...]], ...]  # with their scores; a stranger's has no name
    stored_size: tuple[int, int]  # before the picture is turned upright
    taken: datetime | None  # None for a guess, which other programs would take for a fact
    has_time: bool
    offset: str  # as +02:00, or empty
    place: Place | None

    @classmethod
    def of(cls, media: Media, orientation: int, stored_size: tuple[int, int], *, location: bool) -> "Labels":
        row = media.row
        faces = tuple(
            (region_of(seen.name or "", seen.face.box, orientation, row.width, row.height), seen.scores)
            for seen in media.faces
        )
        taken = None if row.date_source == GUESS else row.taken.replace(microsecond=0)
        place = place_at(row.latitude, row.longitude) if location else None
        return cls(faces, stored_size, taken, row.has_time, media.as_json()["utc_offset"] or "", place)

    @property
    def names(self) -> list[str]:
        return sorted({region.name for region, _ in self.faces if region.name})

    @property
    def emotion(self) -> str | None:
        """Over the members' faces, or over all if there is no member."""
        counted = [scores for region, scores in self.faces if region.name or not self.names]
        return strongest([sum(column) for column in zip(*counted, strict=True)]) if counted else None

    @property
    def keywords(self) -> list[str]:
        return [*self.names, *filter(None, [self.emotion])]
