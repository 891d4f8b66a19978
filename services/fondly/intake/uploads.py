"""Files that are sent to us. Our copy may be the only one, so it is durable before the sender is told."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from fondly.catalogue.database import Catalogue
from fondly.errors import BadFile
from fondly.intake import originals
from fondly.intake.archives import add_archive
from fondly.intake.kinds import check_size, is_clutter_folder, kind_of
from fondly.intake.records import Entry, Intake, Tally, displayable, record
from fondly.keys import short_hash
from fondly.ports.store import Store
from fondly.settings import Settings

LONGEST_PATH = 1024  # characters, kept from the end
IN_MEMORY_BYTES = 16 << 20  # a photo needs no temporary file
LAST_SECOND = 9e9  # that fits a column of nanoseconds


def add_upload(
    name: str,
    stream: BinaryIO,
    *,
    catalogue: Catalogue,
    store: Store,
    settings: Settings,
    batch: str,
    owner: str | None = None,
    private: bool = False,
    modified: float | None = None,
) -> list[str]:
    """Returns the locations made: none for clutter such as `.DS_Store`. Raises `BadFile` past a size limit.

    `name` may hold the sender's folders, which tell namesakes apart. `modified` is in Unix seconds.
    """
    if private and owner is None:
        raise ValueError("A private upload needs an owner.")
    parts = displayable(name[-LONGEST_PATH:]).replace("\\", "/").split("/")
    *folders, name = [part for part in parts if part.strip(".")] or ["upload"]
    if kind_of(name) == "clutter" or any(map(is_clutter_folder, folders)):
        return []
    path = "/".join((*folders, name))
    intake = Intake(catalogue, store, settings.timezone, batch, owner, uploaded=True)
    with _spooled(name, stream, settings.library) as file:
        seconds = modified if modified and 0 < modified < LAST_SECOND else time.time()
        size = file.seek(0, os.SEEK_END)
        entry = Entry(
            short_hash(f"{owner}:{path}"), path, size, int(seconds * 1e9), owner if private else None
        )
        file.seek(0)
        if entry.kind == "sidecar":
            entry.read_hints(file)
        elif entry.kind == "archive":
            try:
                if members := add_archive(intake, entry, file, Tally()):
                    return members
            except BadFile as fault:
                entry.fault = fault
        else:
            entry.ref = originals.keep(file, catalogue, store)
            entry.id = short_hash(entry.id + entry.ref)  # another picture may come under the same name
    record(intake, [entry])
    return [entry.id]


@contextmanager
def _spooled(name: str, stream: BinaryIO, library: Path) -> Iterator[BinaryIO]:
    """The key is the hash, which is known only at the end. The system's temporary folder may be memory."""
    folder = str(library) if os.access(library, os.W_OK) else None
    with tempfile.SpooledTemporaryFile(IN_MEMORY_BYTES, dir=folder) as file:
        while block := stream.read(originals.BLOCK_BYTES):
            check_size(name, file.tell() + len(block))
            file.write(block)
        yield cast(BinaryIO, file)
