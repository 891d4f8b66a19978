"""The media store as a folder."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from fondly.errors import MissingObject
from fondly.files import PARTIAL, atomic_write
from fondly.ports.store import Store


class FolderStore(Store):
    def __init__(self, root: Path, *, sync_scratch: bool = False) -> None:
        """Scratch objects need syncing only if the events that name them outlive a power cut."""
        self.root, self._sync_scratch = root, sync_scratch

    def _path(self, key: str) -> Path:
        if key.startswith("/") or ".." in key.split("/"):
            raise ValueError(f"Not an object key: {key!r}")
        return self.root / key

    def write(self, key: str, source: BinaryIO) -> None:
        durable = self._sync_scratch or not key.startswith("work/")
        with atomic_write(self._path(key), durable=durable) as file:
            shutil.copyfileobj(source, file, 1 << 20)

    def open_object(self, key: str) -> BinaryIO:
        try:
            return self._path(key).open("rb")
        except FileNotFoundError:
            raise MissingObject(key) from None

    def exists(self, key: str) -> bool:
        return self._path(key).is_file()

    def list(self, prefix: str) -> Iterator[str]:
        for path in self._path(prefix).rglob("*"):
            if path.is_file() and not path.name.startswith(PARTIAL):
                yield path.relative_to(self.root).as_posix()

    def delete(self, prefix: str) -> None:
        with suppress(FileNotFoundError):
            shutil.rmtree(self._path(prefix))

    def remove(self, key: str) -> None:
        self._path(key).unlink(missing_ok=True)
        for folder in PurePosixPath(key).parents[:-2]:  # each job has folders of its own
            with suppress(OSError):
                self._path(str(folder)).rmdir()
