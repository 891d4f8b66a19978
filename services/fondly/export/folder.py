"""The folder of a diary that is written as pages beside their pictures."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from fondly import keys
from fondly.diary.page import Page
from fondly.errors import FondlyError
from fondly.ports.store import Store

MARKER = ".fondly-export"  # lists the pages that are ours; a folder that holds one is never imported


def write_folder(
    out: Path, pictures: str, texts: Mapping[str, str], pages: Sequence[Page], store: Store
) -> None:
    """Replaces an earlier export whole, so that what was hidden since is gone. Other files are left alone."""
    folder = out / pictures
    marker = folder / MARKER
    earlier = {Path(name).name for name in marker.read_text().splitlines()} if marker.exists() else set()
    foreign = [out / name for name in texts if name not in earlier and (out / name).exists()]
    if not marker.exists() and folder.exists():
        foreign += folder.iterdir()
    if foreign:
        raise FondlyError(f"{foreign[0]} is in the way, and Fondly didn't write it. Choose another folder.")

    _write(marker, "\n".join(sorted(earlier | set(texts))).encode())
    wanted = {entry.media.row.id for page in pages for entry in page.pictures}
    for item in wanted:
        _write(folder / f"{item}.jpg", store.get(keys.preview(item)))
    for name, text in texts.items():
        _write(out / name, text.encode())
    stale = [file for file in folder.glob("[0-9a-f]" * 32 + ".jpg") if file.stem not in wanted]
    for file in (*stale, *(out / name for name in earlier - set(texts))):
        file.unlink(missing_ok=True)
    _write(marker, "\n".join(sorted(texts)).encode())


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
