"""Zip archives, such as a Takeout. Members go to the store by hash: their names never become paths."""

import io
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import BinaryIO, cast

from fondly.errors import BadFile
from fondly.intake import originals
from fondly.intake.kinds import EXPORT_MARKER, check_size, is_clutter_folder, kind_of
from fondly.intake.records import FILES_PER_TRANSACTION, Entry, Intake, Tally, displayable, record
from fondly.keys import short_hash

MAX_MEMBERS = 250_000  # 50 GB of small pictures, each with a sidecar
MAX_DIRECTORY_BYTES = 48 << 20  # the list of members, which is read whole
MAX_EXPANSION = 10  # times the archive's size; photos and videos hardly compress
FREE_EXPANSION_BYTES = 256 << 20  # a small archive of scans or sidecars may compress far better
RECORD_EVERY_BYTES = 256 << 20  # so that analysis starts while a large archive is unpacked
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # Python can't bound what the others expand to
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


def add_archive(
    intake: Intake, archive: Entry, file: BinaryIO, tally: Tally, tick: Callable[[], None] = lambda: None
) -> list[str]:
    """Returns the pictures' locations. Raises `BadFile`, with nothing unpacked, if it is past a limit."""
    added: list[str] = []
    waiting: list[Entry] = []
    with _open(file) as zipped:
        for member in _members(zipped, archive.size, tally):
            waiting.append(entry := _unpack(intake, archive, zipped, member))
            if entry.kind != "sidecar":
                added.append(entry.id)
            if len(waiting) == FILES_PER_TRANSACTION or sum(e.size for e in waiting) > RECORD_EVERY_BYTES:
                record(intake, waiting)
                waiting = []
            tick()
    record(intake, waiting)
    return added


class _Bounded(io.BufferedIOBase):
    """Refuses the one large read with which `zipfile` loads the list of members."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def read(self, size: int | None = -1) -> bytes:
        if size is not None and size > MAX_DIRECTORY_BYTES:
            raise _too_many()
        return self._file.read(-1 if size is None else size)

    def seek(self, offset: int, whence: int = 0) -> int:
        if whence == io.SEEK_SET and offset < 0:
            raise zipfile.BadZipFile("an offset before the start")
        return self._file.seek(offset, whence)

    def seekable(self) -> bool:
        return True


def _too_many() -> BadFile:
    return BadFile("too_large", f"The archive is over the limit of {MAX_MEMBERS:,} files.")


def _open(file: BinaryIO) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(_Bounded(file))
    except DAMAGE:
        raise BadFile("damaged", "The archive is damaged or was not downloaded to its end.") from None


def _members(zipped: zipfile.ZipFile, size: int, tally: Tally) -> Iterator[zipfile.ZipInfo]:
    files = [member for member in zipped.infolist() if not member.filename.endswith("/")]
    if len(files) > MAX_MEMBERS:
        raise _too_many()
    marked = (member.filename.rpartition(EXPORT_MARKER) for member in files)
    ours = tuple(folder for folder, marker, rest in marked if marker and not rest)
    wanted = [member for member in files if _is_wanted(member) and not member.filename.startswith(ours)]
    if sum(member.file_size for member in wanted) > size * MAX_EXPANSION + FREE_EXPANSION_BYTES:
        raise BadFile("too_large", f"The archive unpacks to over {MAX_EXPANSION} times its size, the limit.")
    if any(member.flag_bits & 1 or member.compress_type not in METHODS for member in wanted):
        raise BadFile("unsupported", "The archive has a password or a rare compression. Unpack it first.")
    tally.skipped += len(files) - sum(kind_of(_parts(m)[-1]) != "sidecar" for m in wanted)
    # Sidecars first, so that no picture is ingested twice. Then by name from the end: newer years first.
    yield from sorted(wanted, key=lambda m: (kind_of(_parts(m)[-1]) == "sidecar", m.filename), reverse=True)


def _parts(member: zipfile.ZipInfo) -> list[str]:
    return [part for part in member.filename.replace("\\", "/").split("/") if part.strip(".")] or [""]


def _is_wanted(member: zipfile.ZipInfo) -> bool:
    *folders, name = _parts(member)
    is_link = stat.S_ISLNK(member.external_attr >> 16)
    return (
        kind_of(name) in ("photo", "video", "sidecar")
        and not is_link
        and not any(map(is_clutter_folder, folders))
    )


def _unpack(intake: Intake, archive: Entry, zipped: zipfile.ZipFile, member: zipfile.ZipInfo) -> Entry:
    modified_ns = archive.modified_ns
    with suppress(ValueError):
        modified_ns = int(datetime(*member.date_time, tzinfo=intake.zone).timestamp()) * 10**9
    location = short_hash(f"{archive.id}/{member.filename!a}/{member.CRC}")
    path = displayable("/".join((archive.path, *_parts(member))))
    entry = Entry(location, path, min(member.file_size, 1 << 62), modified_ns, archive.private_to)
    try:
        check_size(path.rpartition("/")[2], entry.size)
        with cast(BinaryIO, zipped.open(member)) as content:
            if entry.kind == "sidecar":
                entry.read_hints(content)
            else:
                entry.ref = originals.keep(content, intake.catalogue, intake.store)
    except BadFile as fault:
        entry.fault = fault
    except DAMAGE:
        entry.fault = BadFile("damaged", "The file is damaged inside its archive.")
    return entry
