"""The media store."""

import io
import os
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote_to_bytes

from fondly.errors import BadFile

IN_PLACE = "file://"


def local_path(ref: str) -> Path | None:
    """The path behind `Path.as_uri()`, whatever bytes its name holds; None for an object key."""
    if not ref.startswith(IN_PLACE):
        return None
    return Path(os.fsdecode(unquote_to_bytes(ref.removeprefix(IN_PLACE))))


class Store(ABC):
    """Objects by key. A write is whole and durable or absent, so any of them can be repeated."""

    @abstractmethod
    def write(self, key: str, source: BinaryIO) -> None:
        """Copies a stream of any length, in bounded memory."""

    @abstractmethod
    def open_object(self, key: str) -> BinaryIO:
        """A seekable reader that fetches only what is read. Raises `MissingObject`."""

    @abstractmethod
    def exists(self, key: str) -> bool: ...

    @abstractmethod
    def list(self, prefix: str) -> Iterator[str]:
        """The keys under a prefix that ends in a slash."""

    @abstractmethod
    def delete(self, prefix: str) -> None:
        """Removes everything under a prefix that ends in a slash."""

    @abstractmethod
    def remove(self, key: str) -> None:
        """Removes one object, if it is there."""

    def put(self, key: str, data: bytes) -> None:
        self.write(key, io.BytesIO(data))

    def get(self, key: str) -> bytes:
        with self.open_object(key) as file:
            return file.read()

    def open(self, ref: str) -> BinaryIO:
        """Opens an object, or an original that is indexed in place, for reading only."""
        path = local_path(ref)
        if path is None:
            return self.open_object(ref)
        try:
            return path.open("rb")
        except OSError as error:
            raise BadFile("unreadable", f"The file can't be read: {error.strerror}.") from error
