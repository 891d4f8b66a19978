"""Copies of the picks, with names and expressions in tags that other programs read."""

import io
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from fondly import keys
from fondly.catalogue.media import Media
from fondly.diary.page import Page
from fondly.errors import BadFile, MissingObject
from fondly.export.shelf import Shelf, Written, safe_name
from fondly.intake.originals import content_id
from fondly.media.photo_header import read_header, turned
from fondly.metadata.labels import Labels
from fondly.metadata.tagging import tagged
from fondly.ports.store import Store
from fondly.wiring import Ports

EXTENSIONS = {"JPEG": "jpg", "HEIF": "heic", "TIFF": "tif"}  # the others are their format's name


def write_tagged(ports: Ports, pages: Sequence[Page], out: Path, *, location: bool = False) -> Written:
    pictures = {entry.media.row.id: entry.media for page in pages for entry in page.pictures}
    remarks = []
    with Shelf(out, "photos") as shelf:
        shelf.remove_hidden(ports.catalogue)
        for item, media in pictures.items():
            try:
                data, form = _tag(_original(media, ports.store), media, location)
            except (BadFile, MissingObject, ValueError) as error:
                data, form = _tag(ports.store.get(keys.preview(item)), media, location)
                why = "The stored copy is missing." if isinstance(error, MissingObject) else error
                remarks.append(f"{media.row.path} is exported as its smaller preview. {why}")
            stem = PurePosixPath(media.row.path).stem + (
                f" at {media.row.seconds:.1f}s" if media.row.video else ""
            )
            name = safe_name(f"{media.row.day} {stem}.{EXTENSIONS.get(form, form.lower())}")
            shelf.put(item, name, io.BytesIO(data))
    return Written(shelf.folder, len(pictures), remarks)


def _original(media: Media, store: Store) -> bytes:
    with store.open(media.row.ref) as file:
        data = file.read()
    if media.row.kind == "photo" and content_id(io.BytesIO(data)) != media.row.id:
        raise ValueError("Its file has changed since it was imported.")
    return data


def _tag(data: bytes, media: Media, location: bool) -> tuple[bytes, str]:
    header = read_header(io.BytesIO(data))
    form, size = header.format, turned((header.width, header.height), header.orientation)
    if form == "RAW" and isinstance(embedded := getattr(header.image, "fp", None), io.BytesIO):
        data, form, size = embedded.getvalue(), "JPEG", header.image.size
    labels = Labels.of(media, header.orientation, size, location=location)
    return tagged(data, form, header.orientation, labels, location=location), form
