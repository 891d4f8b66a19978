"""The folder of an export that is made of single files. It overwrites only what it wrote itself."""

import io
import json
import re
import shutil
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import BinaryIO, NamedTuple, Self

import sqlalchemy as sa

from fondly.catalogue.computed import items
from fondly.catalogue.database import Catalogue
from fondly.catalogue.items import was_deleted
from fondly.catalogue.visibility import HOUSEHOLD, visible
from fondly.errors import FondlyError
from fondly.export.folder import MARKER
from fondly.files import atomic_write

LONGEST_STEM_BYTES = 200  # leaves room for a tag and two extensions within 255
FORBIDDEN = re.compile(
    r'[\x00-\x1f\x7f<>:"/\\|?*]|^[. -]+|[. ]+$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))', re.IGNORECASE
)


class Written(NamedTuple):
    path: Path
    pictures: int
    remarks: Sequence[str] = ()


def safe_name(name: str) -> str:
    """A name that Linux, macOS and Windows all take."""
    path = PurePosixPath(FORBIDDEN.sub("_", name) or "_")
    return path.stem.encode()[:LONGEST_STEM_BYTES].decode(errors="ignore") + path.suffix[:8]


def write_file(path: Path, source: BinaryIO) -> None:
    mode = path.stat().st_mode if path.exists() else 0o644
    with atomic_write(path) as file:
        shutil.copyfileobj(source, file, 1 << 20)
    path.chmod(mode)


class Shelf:
    """`out` itself if it is new, empty or an earlier export of this kind; otherwise a folder within it."""

    def __init__(self, out: Path, kind: str) -> None:
        self._kind = kind
        for folder in (out, out / f"fondly-{kind}"):
            self.folder = folder
            if (held := self._held()) is not None:
                self._items = held
                return
        raise FondlyError(f"{self.folder} is in the way, and Fondly didn't write it. Choose another folder.")

    def __enter__(self) -> Self:
        self._save()
        return self

    def __exit__(self, *_: object) -> None:
        self._save()

    def path_for(self, item: str, name: str) -> Path:
        """Namesakes are told apart by their ids."""
        plain = PurePosixPath(name)
        for candidate in (name, str(plain.with_stem(f"{plain.stem} {item[:8]}"))):
            owner = self._items.get(candidate)
            if owner == item or not (self.folder / candidate).exists():
                break
        self._items[candidate] = item
        return self.folder / candidate

    def put(self, item: str, name: str, source: BinaryIO) -> Path:
        write_file(path := self.path_for(item, name), source)
        return path

    def remove_hidden(self, catalogue: Catalogue) -> None:
        """Takes out of an earlier export what was hidden or deleted since."""
        with catalogue.read() as db:
            for name, item in list(self._items.items()):
                known = sa.select(visible(HOUSEHOLD)).select_from(items).where(items.c.id == item)
                shown = db.scalar(known)
                if (shown is not None and not shown) or was_deleted(db, item):
                    (self.folder / name).unlink(missing_ok=True)
                    del self._items[name]

    def _held(self) -> dict[str, str] | None:
        if not self.folder.exists() or not any(self.folder.iterdir()):
            return {}
        try:
            held = json.loads((self.folder / MARKER).read_bytes())[self._kind]
            inside = self.folder.resolve()
            return {
                name: item for name, item in held.items() if (inside / name).resolve().is_relative_to(inside)
            }
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return None

    def _save(self) -> None:
        write_file(self.folder / MARKER, io.BytesIO(json.dumps({self._kind: self._items}).encode()))
