"""Opens a video container so that FFmpeg can read that one file and nothing else."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO

import av
from av.container import InputContainer
from av.stream import Discard, Stream

from fondly.errors import BadFile

MAX_PIXELS = 36_000_000  # in one frame; 8K is 35.4 million

# Containers that hold their own pictures. Playlists, concat scripts and image sequences name other files.
FORMATS = "mov,matroska,avi,mpegts,mpeg,asf,flv,ogg,dv,mxf,rm,wtv,nut,ivf,yuv4mpegpipe,gif"
CONFINED = {"format_whitelist": FORMATS, "protocol_whitelist": "none"}
# FFmpeg decodes a few frames while it opens a file, before we can look at their size.
DECODER_LIMITS = {"max_pixels": str(2 * MAX_PIXELS)}


class _Nameless:
    """A file's bytes without its name, which FFmpeg would take as a hint, and at a position of their own."""

    def __init__(self, file: BinaryIO) -> None:
        self.file = file
        self.size = file.seek(0, io.SEEK_END)
        self.position = 0

    def read(self, count: int) -> bytes:
        if self.position >= self.size:
            return b""
        self.file.seek(self.position)
        data = self.file.read(count)
        self.position += len(data)
        return data

    def seek(self, offset: int, whence: int) -> int:
        target = offset + (0, self.position, self.size)[whence]
        if target < 0:
            return -1  # a damaged index; FFmpeg knows what to do with a failed seek
        self.position = target
        return target

    def tell(self) -> int:
        return self.position


@contextmanager
def open_container(file: BinaryIO) -> Iterator[InputContainer]:
    source = _Nameless(file)
    if not source.size:
        raise BadFile("empty", "The file is empty.")
    try:
        container = av.open(
            source, "r", container_options=CONFINED, options=DECODER_LIMITS, metadata_errors="replace"
        )
    except av.FFmpegError as error:
        if _starts_like_video(source):
            raise BadFile("damaged", "The video is damaged or was not copied to its end.") from error
        raise BadFile("unsupported", "The file is not a kind of video that Fondly reads.") from error
    with container:
        yield container


def _starts_like_video(source: _Nameless) -> bool:
    source.seek(0, io.SEEK_SET)
    head = source.read(12)
    return head[4:8] in (b"ftyp", b"moov", b"mdat") or head[8:] == b"AVI " or head[:4] == b"\x1aE\xdf\xa3"


def read_only(container: InputContainer, wanted: Stream) -> None:
    """Lets the demuxer step over the bytes of every other stream."""
    for stream in container.streams:
        stream.discard = Discard.default if stream.index == wanted.index else Discard.all


def packets(container: InputContainer, stream: Stream) -> Iterator["av.Packet[Any]"]:
    """A stream's packets from the present position, as far as the file is intact."""
    with suppress(av.FFmpegError):
        yield from (packet for packet in container.demux(stream) if packet.size)
