"""XMP sidecars for the picks, named `a.jpg.xmp`. One that exists keeps all that it holds."""

import io
import os
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from fondly.catalogue.columns import Row
from fondly.catalogue.media import Media
from fondly.diary.page import Page
from fondly.errors import BadFile, MissingObject
from fondly.export.shelf import Written, safe_name, write_file
from fondly.media.photo_header import read_header, turned
from fondly.metadata import xmp_editing
from fondly.metadata.labels import Labels
from fondly.metadata.xmp import parse_rdf, value
from fondly.metadata.xmp_writing import write_labels
from fondly.ports.store import Store, local_path
from fondly.wiring import Ports


def write_sidecars(ports: Ports, pages: Sequence[Page], out: Path, *, location: bool = False) -> Written:
    """A photo that lies under `out` gets its sidecar beside it. The others' folders are repeated in `out`."""
    picks = {entry.media.row.id: entry.media for page in pages for entry in page.pictures}
    photos = [media for media in picks.values() if media.row.kind == "photo"]
    remarks = []
    if len(photos) < len(picks):
        remarks.append(
            f"Stills from videos have no file to put a sidecar beside: {len(picks) - len(photos)} left out."
        )
    folders = [path.parent for media in photos if (path := local_path(media.row.ref))]
    common = Path(os.path.commonpath(folders or [out]))
    out.mkdir(parents=True, exist_ok=True)
    written: set[Path] = set()
    for media in photos:
        target = _target(media.row, out.resolve(), common)
        if target in written:  # an upload with the name of another
            target = target.parent / media.row.id[:8] / target.name
        try:
            write_file(target, io.BytesIO(_sidecar(media, target, ports.store, location)))
            written.add(target)
        except (BadFile, MissingObject) as error:
            remarks.append(f"{media.row.path} gets no sidecar, since its orientation is not known. {error}")
        except ValueError as error:
            remarks.append(f"The sidecar of {media.row.path} is left as it is: {error}.")
    return Written(out, len(written), remarks)


def _target(row: Row, out: Path, common: Path) -> Path:
    original = local_path(row.ref)
    if original is None:  # where the export of originals puts it
        return out / f"{row.day:%Y}" / str(row.day) / f"{safe_name(PurePosixPath(row.path).name)}.xmp"
    twin = original if original.is_relative_to(out) else out / original.relative_to(common)
    return twin.with_name(f"{twin.name}.xmp")


def _sidecar(media: Media, target: Path, store: Store, location: bool) -> bytes:
    with store.open(media.row.ref) as file:
        header = read_header(file)
    original = local_path(media.row.ref)
    beside = [original.with_name(f"{original.name}.xmp"), original.with_suffix(".xmp")] if original else []
    existing = next((path for path in (target, *beside) if path.is_file()), None)
    packet = existing.read_bytes() if existing else b""
    rdf = parse_rdf(packet) if packet.strip() else xmp_editing.blank()
    # A place is never taken out of the user's own sidecar, and never carried from it into an export.
    users_own = target in beside or (existing == target and not value(rdf, "fondly:Exported"))
    if not location and not users_own:
        xmp_editing.remove_location(rdf)
    size = turned((header.width, header.height), header.orientation)
    write_labels(
        rdf, Labels.of(media, header.orientation, size, location=location), keep_unnamed_regions=True
    )
    if not users_own:
        xmp_editing.put(rdf, "fondly:Exported").text = "True"
    return xmp_editing.serialised(rdf, packet)
