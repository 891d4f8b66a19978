"""What a video is, within the limits that Fondly accepts."""

from dataclasses import dataclass
from typing import BinaryIO

import av
from av.container import InputContainer
from av.stream import Disposition

from fondly.errors import BadFile
from fondly.media.container import DECODER_LIMITS, MAX_PIXELS, open_container, packets, read_only
from fondly.media.video_display import Display

MAX_HOURS = 12
PACKETS_TO_FIRST_FRAME = 2000  # half a minute at 60 frames a second; a file with no picture by then has none
USUAL_RATE = 30.0  # frames a second, where the file doesn't say
DOLBY_IPT_MATRIX = 15  # FFmpeg's AVCOL_SPC_IPT_C2: Dolby Vision profile 5, which phones don't record
NOT_FOOTAGE = Disposition.attached_pic | Disposition.timed_thumbnails


@dataclass(frozen=True)
class VideoFacts:
    display: Display
    duration: float  # seconds from the first frame
    rate: float  # frames a second, on average; for budgets only, as times come from timestamps
    origin: float  # the first frame's timestamp, in seconds
    interlaced: bool
    frame_bytes: int  # of one decoded frame
    tags: dict[str, str]  # the container's metadata, over that of its streams

    @property
    def width(self) -> int:
        return self.display.width

    @property
    def height(self) -> int:
        return self.display.height

    @property
    def seconds(self) -> int:
        """The rows of a per-second table. A last sliver of under a tenth of a second gets none."""
        return max(1, int(self.duration + 0.9))

    @property
    def megapixel_rate(self) -> float:
        """What decoding one second costs."""
        return self.width * self.height * self.rate / 1e6


def probe_video(file: BinaryIO) -> VideoFacts:
    """Raises `BadFile` unless the file is a video within the limits whose first frame decodes."""
    with open_container(file) as container:
        stream = footage(container)
        frame = _first_frame(container, stream)
        _check_size(frame.width, frame.height)
        if frame.colorspace == DOLBY_IPT_MATRIX:
            raise BadFile("unsupported", "Dolby Vision profile 5 can't be shown in its true colours.")
        origin, rate = frame.time or 0.0, float(stream.average_rate or stream.guessed_rate or USUAL_RATE)
        duration = max(_end(container, stream, origin) - origin, 1 / max(rate, 1))
        if duration > MAX_HOURS * 3600:
            reason = f"The video lasts {duration / 3600:.1f} hours; the limit is {MAX_HOURS}."
            raise BadFile("too_large", reason)
        sources = (*(other.metadata for other in container.streams), stream.metadata, container.metadata)
        tags = {name: value for source in sources for name, value in source.items()}
        size = sum(plane.buffer_size for plane in frame.planes)
        display = Display.of(frame, stream.sample_aspect_ratio)
        return VideoFacts(display, duration, rate, origin, frame.interlaced_frame, size, tags)


def footage(container: InputContainer, threads: int = 1) -> av.VideoStream:
    """The main picture stream, ready to decode; not a cover picture or a depth map beside it."""
    streams = [stream for stream in container.streams.video if not stream.disposition & NOT_FOOTAGE]
    if not streams:
        raise BadFile("unsupported", "The file holds no moving picture.")
    streams = [stream for stream in streams if stream.codec_context]
    if not streams:
        raise BadFile("unsupported", "FFmpeg has no decoder for this video's format.")
    stream = max(
        streams, key=lambda one: (bool(one.disposition & Disposition.default), one.width * one.height)
    )
    _check_size(stream.width, stream.height)
    stream.codec_context.options = dict(DECODER_LIMITS)
    stream.codec_context.thread_count = threads
    stream.thread_type = "AUTO"
    read_only(container, stream)
    return stream


def decode(stream: av.VideoStream, packet: "av.Packet[av.VideoStream] | None") -> list[av.VideoFrame]:
    """A damaged packet costs its own frame, not the video. None drains the decoder."""
    try:
        return stream.codec_context.decode(packet)
    except av.FFmpegError:
        return []


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        reason = f"The video is {width} x {height}; the limit is {MAX_PIXELS // 10**6} megapixels a frame."
        raise BadFile("too_large", reason)


def _first_frame(container: InputContainer, stream: av.VideoStream) -> av.VideoFrame:
    for _, packet in zip(range(PACKETS_TO_FIRST_FRAME), packets(container, stream), strict=False):
        for frame in decode(stream, packet):
            return frame
    for frame in decode(stream, None):
        return frame
    raise BadFile("damaged", "The video is damaged: none of its first frames can be decoded.")


def _end(container: InputContainer, stream: av.VideoStream, origin: float) -> float:
    if stream.duration and stream.time_base:
        return float(((stream.start_time or 0) + stream.duration) * stream.time_base)
    if container.duration:
        start = 0 if "matroska" in container.format.name else container.start_time or 0  # it states its end
        return (start + container.duration) / av.time_base
    # A browser's recording, or one that was cut off, states no length.
    ends = (
        (packet.pts + (packet.duration or 0)) * packet.time_base
        for packet in packets(container, stream)
        if packet.pts
    )
    return float(max(ends, default=origin))
