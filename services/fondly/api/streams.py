"""Bytes in and out without holding them: request bodies as files, and stored objects by range."""

import io
import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, BinaryIO

from fastapi import HTTPException, Request
from fastapi.responses import StreamingResponse

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

BLOCK = 1 << 20
_RANGE = re.compile(r"bytes=(?:([0-9]{1,18})-([0-9]{0,18})|-([0-9]{1,18}))")


class _Chunks(io.RawIOBase):
    def __init__(self, next_chunk: Callable[[], bytes]) -> None:
        self._next_chunk, self._held = next_chunk, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        target = memoryview(buffer)
        self._held = self._held or memoryview(self._next_chunk())
        size = min(len(target), len(self._held))
        target[:size], self._held = self._held[:size], self._held[size:]
        return size


def as_file(next_chunk: Callable[[], bytes]) -> BinaryIO:
    """An empty chunk ends the file."""
    return io.BufferedReader(_Chunks(next_chunk), BLOCK)


def asked_range(header: str, size: int) -> range | None:
    """None if it asks for no single range, in which case the whole is sent."""
    found = _RANGE.fullmatch(header)
    if not found:
        return None
    first, last, tail = found.groups()
    if tail:
        return range(max(0, size - int(tail)), size)
    return range(int(first), min(int(last) + 1, size) if last else size)


def ranged(
    request: Request, file: BinaryIO, media_type: str, headers: dict[str, str] | None = None
) -> StreamingResponse:
    """Sends the file, or the part asked for, and closes it. Safari plays video only this way."""
    size = file.seek(0, io.SEEK_END)
    asked = asked_range(request.headers.get("range", ""), size)
    if asked is not None and not asked:
        file.close()
        raise HTTPException(416, "That range is outside the file.", {"Content-Range": f"bytes */{size}"})
    part = asked or range(size)
    headers = (headers or {}) | {"Accept-Ranges": "bytes", "Content-Length": str(len(part))}
    if asked:
        headers["Content-Range"] = f"bytes {part.start}-{part.stop - 1}/{size}"
    return StreamingResponse(_blocks(file, part), 206 if asked else 200, headers, media_type)


def _blocks(file: BinaryIO, part: range) -> Iterator[bytes]:
    with file:
        file.seek(part.start)
        while block := file.read(min(BLOCK, part.stop - file.tell())):
            yield block
