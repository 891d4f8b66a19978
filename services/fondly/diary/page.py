"""A page of the diary: one day and its picks."""

from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from fondly.catalogue.media import Media

MOOD_WORDS = {"happiness": "Lots of smiles", "surprise": "Surprised faces", "neutral": "Calm faces"}


class Entry(NamedTuple):
    media: Media
    reasons: tuple[str, ...]
    merit: float


@dataclass(frozen=True)
class Page:
    day: date
    pictures: tuple[Entry, ...]  # in time order
    mood: str | None
    special: tuple[str, ...]  # why the day stands out
    moments: int  # that the picks were chosen from
    title: str | None = None
    note: str | None = None
    shared: bool = False
    kept: bool = False  # someone worked on it, so it doesn't reshuffle

    @property
    def names(self) -> list[str]:
        return sorted({name for entry in self.pictures for name in entry.media.names})

    @property
    def cover(self) -> Entry | None:
        return max(self.pictures, key=lambda entry: entry.merit, default=None)

    def as_json(self) -> dict[str, Any]:
        return {
            "date": self.day.isoformat(),
            "special": bool(self.special),
            "special_reasons": list(self.special),
            "mood": self.mood,
            "title": self.title,
            "note": self.note,
            "people": self.names,
            "pictures": [
                {name: value for name, value in media.as_json().items() if name in _PICTURE_FIELDS}
                | {"people": media.names, "reasons": list(reasons)}
                for media, reasons, _ in self.pictures
            ],
        }


_PICTURE_FIELDS = ("id", "path", "kind", "taken", "video", "seconds")
