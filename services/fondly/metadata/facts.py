"""What a file, or a sidecar beside it, says about a picture."""

from collections.abc import Mapping
from typing import NamedTuple

from fondly.events.results import Frozen
from fondly.metadata.stamps import Stamp

LONGEST_TEXT = 100  # characters of a person's or a camera's name

Place = tuple[float, float]  # degrees north and east


class Region(NamedTuple):
    """A named face as MWG has it: the centre and size, as shares of the stored, unturned picture."""

    name: str
    x: float
    y: float
    width: float
    height: float


class Facts(Frozen):
    dates: dict[str, Stamp] = {}  # noqa: RUF012 (pydantic copies it); by source, as `capture` names them
    place: Place | None = None
    camera: str | None = None
    companion_key: str | None = None  # Apple writes one id into both halves of a Live Photo
    regions: tuple[Region, ...] = ()
    regions_aspect: float | None = None  # width over height of the picture that they were drawn on

    def over(self, other: "Facts") -> "Facts":
        """These facts, with gaps filled from the others."""
        with_regions = self if self.regions else other
        return Facts(
            dates=other.dates | self.dates,
            place=self.place or other.place,
            camera=self.camera or other.camera,
            companion_key=self.companion_key or other.companion_key,
            regions=with_regions.regions,
            regions_aspect=with_regions.regions_aspect,
        )


def known(dates: Mapping[str, Stamp | None]) -> dict[str, Stamp]:
    return {source: stamp for source, stamp in dates.items() if stamp}


def place_at(latitude: float | None, longitude: float | None) -> Place | None:
    """A receiver with no fix writes 0, 0."""
    if latitude is None or longitude is None or not (latitude or longitude):
        return None
    return (latitude, longitude) if abs(latitude) <= 90 and abs(longitude) <= 180 else None


def plain(text: str | None) -> str:
    """One short line that any database takes."""
    kept = "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in (text or "")[:1000])
    return " ".join(kept.split())[:LONGEST_TEXT]


def camera_name(make: str | None, model: str | None) -> str | None:
    """`Nikon D70` and not `NIKON CORPORATION NIKON D70`."""
    brand, model = plain(make).partition(" ")[0], plain(model)
    return (model if brand.casefold() in model.casefold() else plain(f"{brand} {model}")) or None
