"""Reading an object by range, as if it were a file."""

import io
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

BLOCK_BYTES = 1 << 20  # a request costs about as much as moving this much
HEAD_BYTES = 4 * BLOCK_BYTES  # fetched on opening and kept: a usual photo, or a video's header
KEPT_BLOCKS = 8  # a demuxer goes back and forth between an index and a few tracks

Fetch = Callable[
    [int, int], tuple[bytes, int]
]  # from an offset and a length to the bytes and the object's size


class RangeReader(io.RawIOBase):
    """A failed fetch is raised again on closing, since decoders take a failed read for a damaged file."""

    _failure: Exception | None = None

    def __init__(self, fetch: Fetch) -> None:
        self._fetch = lru_cache(KEPT_BLOCKS)(fetch)
        self._head, self._size = fetch(0, HEAD_BYTES)
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position = (0, self._position, self._size)[whence] + offset
        if position < 0:
            raise OSError("Can't seek to before the start.")
        self._position = position
        return position

    def readinto(self, buffer: "WriteableBuffer") -> int:
        if self._position >= self._size:
            return 0
        block, start = self._head, self._position
        if start >= len(block):
            start %= BLOCK_BYTES
            try:
                block, _ = self._fetch(self._position - start, BLOCK_BYTES)
            except Exception as error:
                self._failure = error
                raise
        target = memoryview(buffer)
        piece = memoryview(block)[start : start + len(target)]
        target[: len(piece)] = piece
        self._position += len(piece)
        return len(piece)

    def readall(self) -> bytes:
        return b"".join(iter(lambda: self.read(min(BLOCK_BYTES, self._size)), b""))

    def close(self) -> None:
        super().close()
        failure, self._failure = self._failure, None
        if failure:
            raise failure
