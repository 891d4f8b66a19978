"""Registering a member from photos of them."""

import hashlib
import io
from collections.abc import Sequence
from datetime import date
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from fondly.catalogue.database import upsert
from fondly.catalogue.entered import portraits
from fondly.errors import BadFile, FondlyError
from fondly.events.results import Box
from fondly.media.photo import Photo, open_photo
from fondly.metadata.capture import choose
from fondly.metadata.photo_tags import photo_facts
from fondly.people import members, naming
from fondly.vision import matching
from fondly.vision.finder import Found
from fondly.wiring import Ports

DECODED = 1280  # pixels of the long side
PORTRAIT = 400  # the same, of the crop that is kept
MARGIN = 0.5  # of the face's size, kept on each side
STANDS_OUT = 1.6  # times the next face's height, from which a photo is plainly of one person


class Registered(NamedTuple):
    person: str
    remarks: list[str]  # about the photos that were not used


class Reference(NamedTuple):
    jpeg: bytes
    embedding: NDArray[np.float32]
    day: date | None


class Offer(NamedTuple):
    """The faces in one photo that may be the member's."""

    label: str
    faces: list[Reference]


def register(
    ports: Ports, name: str, photos: Sequence[tuple[str, BinaryIO]], born: date | None = None
) -> Registered:
    """Adds to the member's portraits. What is already imported is named by the next pass of naming."""
    name, remarks, offers = members.tidy_name(name), [], []
    for label, file in photos:
        try:
            offers.append(Offer(label, _faces(ports, file)))
        except BadFile as error:
            remarks.append(f"{label} was not used. {error}")
    plain = [offer.faces[0] for offer in offers if len(offer.faces) == 1]
    references = list(plain)
    for label, faces in (offer for offer in offers if len(offer.faces) > 1):
        if theirs := _recognised(ports, faces, plain):
            references.append(theirs)
        else:
            remarks.append(f"{label} was not used. It shows {len(faces)} people: crop it to {name} alone.")
    if not references:
        raise FondlyError("\n".join([*remarks, f"{name} was not registered."]))
    with ports.catalogue.write() as db:
        person = members.ensure(db, name)
        for jpeg, embedding, day in references:
            row = {
                "id": hashlib.sha256(person.encode() + jpeg).hexdigest()[:32],
                "person": person,
                "jpeg": jpeg,
            }
            embedded = {
                "embedder": ports.finder.embedder_name,
                "embedding": embedding.astype("<f4").tobytes(),
            }
            upsert(db, portraits, row | embedded | {"day": day})
        if born:
            members.set_born(db, person, born)
        naming.mark_stale(db)
    return Registered(person, remarks)


def _faces(ports: Ports, file: BinaryIO) -> list[Reference]:
    photo = open_photo(file, DECODED)
    found = ports.finder.find(photo, as_reference=True)
    if not found.faces:
        raise BadFile("unsupported", "No face was found in it.")
    if not found.embeddings[0].any():
        raise BadFile("unsupported", "The face in it is too small.")
    file.seek(0)
    dates = photo_facts(file.read()).dates
    day = choose(dates, ports.settings.timezone).stamp.wall.date() if dates else None
    return [Reference(_crop(photo, found.faces[n].box), found.embeddings[n], day) for n in _prominent(found)]


def _prominent(found: Found) -> list[int]:
    tallest = max(face.box[3] for face in found.faces)
    return [n for n, face in enumerate(found.faces) if face.box[3] * STANDS_OUT > tallest]


def _recognised(ports: Ports, faces: list[Reference], known: list[Reference]) -> Reference | None:
    """The face in a group that the photos of the member alone pick out."""
    if not known:
        return None
    member = matching.Member("them", np.stack([face.embedding for face in known]), [None] * len(known))
    ones = np.ones(len(faces), dtype=int)  # one picture, on one day
    limits = matching.limits_for(ports.finder.embedder_name, ports.settings)
    matches = matching.match(np.stack([face.embedding for face in faces]), ones, ones, [member], [], limits)
    return next((face for face, match in zip(faces, matches, strict=True) if match.person), None)


def _crop(photo: Photo, box: Box) -> bytes:
    image = Image.fromarray(photo.pixels)
    x, y, width, height = (round(side * image.width / photo.width) for side in box)
    margin = round(MARGIN * max(width, height))
    right, bottom = min(x + width + margin, image.width), min(y + height + margin, image.height)
    portrait = image.crop((max(x - margin, 0), max(y - margin, 0), right, bottom))
    portrait.thumbnail((PORTRAIT, PORTRAIT))
    portrait.save(jpeg := io.BytesIO(), "JPEG", quality=92)
    return jpeg.getvalue()
