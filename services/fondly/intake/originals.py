"""Originals that we hold, stored once under the hash of their content."""

import hashlib
import io
from typing import BinaryIO

from fondly.catalogue import items
from fondly.catalogue.database import Catalogue
from fondly.errors import BadFile
from fondly.ports.store import Store

PREFIX = "originals/"
BLOCK_BYTES = 1 << 20


def content_id(file: BinaryIO) -> str:
    file.seek(0)
    digest = hashlib.sha256()
    while block := file.read(BLOCK_BYTES):
        digest.update(block)
    return digest.hexdigest()[:32]


def id_in_key(ref: str) -> str | None:
    return ref.split("/")[2] if ref.startswith(PREFIX) else None


def keep(file: BinaryIO, catalogue: Catalogue, store: Store) -> str:
    """Returns its key. What someone deleted is not stored again, and ingest will skip it."""
    item = content_id(file)
    key = f"{PREFIX}{item[:2]}/{item}/original"
    with catalogue.read() as db:
        deleted = items.was_deleted(db, item)
    if not deleted and not store.exists(key):
        file.seek(0)
        store.write(key, io.BufferedReader(_Checked(file, item), BLOCK_BYTES))
    return key


class _Checked(io.RawIOBase):
    """Fails at its end, before the store accepts it, if the file is no longer the one that was hashed."""

    def __init__(self, file: BinaryIO, item: str) -> None:
        self._file, self._item, self._digest = file, item, hashlib.sha256()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        block = self._file.read(min(len(buffer), BLOCK_BYTES))
        self._digest.update(block)
        if not block and not self._digest.hexdigest().startswith(self._item):
            raise changed_while_read()
        buffer[: len(block)] = block
        return len(block)


def changed_while_read() -> BadFile:
    return BadFile("unreadable", "The file was still being written. Import it again when it is complete.")
