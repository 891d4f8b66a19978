"""Reading a video's frames by time, decoding as few as the file allows."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from typing import BinaryIO, NamedTuple

import av
from av.container import InputContainer
from PIL import Image

from fondly.errors import BadFile
from fondly.media.container import open_container, packets
from fondly.media.video import VideoFacts, decode, footage, probe_video
from fondly.media.video_display import Renderer

TICK = 0.001  # seconds; times this close are the same time
SEEK_BACK_SECONDS = (0, 1, 4, 16, 64)  # transport streams seek by guesswork, and often land too late
APPROACH_SECONDS = 0.25  # further than this before a wanted frame, frames that nothing refers to are skipped
OVERRUN_SECONDS = 1  # the last frames may come after the length that the container states
JPEG_QUALITY = 92


class Timed(NamedTuple):
    seconds: float  # from the video's first frame
    frame: av.VideoFrame


class FrameReader:
    def __init__(self, container: InputContainer, facts: VideoFacts, threads: int) -> None:
        self.facts = facts
        self.render = Renderer(facts.display)
        self._container = container
        self._stream = footage(container, threads)
        self._decoding: Iterator[Timed] = iter(())
        self._shown: list[Timed] = []  # the last two frames decoded
        self._wanted = 0.0

    def key_times(self) -> list[float]:
        self._shown = []
        return [max(self._time(packet), 0) for packet in self._packets_from(0) if packet.is_keyframe]

    def key_frames(self, stride: float, key_times: list[float]) -> Iterator[Timed]:
        """Key frames at least `stride` seconds apart. The time of every key frame is added to `key_times`."""
        due, self._shown = -math.inf, []
        self._stream.codec_context.skip_frame = "DEFAULT"
        following = self._packets_from(0)
        for packet in following:
            seconds = self._time(packet)
            if not packet.is_keyframe or not -TICK < seconds < self.facts.duration:
                continue
            key_times.append(max(seconds, 0))
            if seconds >= due:
                second_field = islice(following, self.facts.interlaced)  # it may have a packet of its own
                frames = [
                    frame for part in (packet, *second_field, None) for frame in decode(self._stream, part)
                ]
                self._stream.codec_context.flush_buffers()
                if frames:
                    due = seconds + stride
                    yield Timed(max(seconds, 0), frames[0])

    def frames(
        self, start: float = 0, *, key_time: float | None = None, sparing: bool = False
    ) -> Iterator[Timed]:
        """The frame on show at `start`, and all after it.

        `key_time` is the last key frame before `start`, if known: a decoder already past it carries on.
        `sparing` leaves out the frames that no other refers to, which are often half of them.
        """
        self._wanted = math.inf if sparing else start
        if key_time is None or not self._shown or not key_time <= self._shown[0].seconds <= start + TICK:
            self._shown, self._decoding = [], self._decode_from(start, key_time or 0)
        waiting = None
        for timed in chain(self._shown, self._decoding):
            if not self._shown or timed.seconds > self._shown[-1].seconds:
                self._shown = [*self._shown[-1:], timed]
            if timed.seconds < start - TICK:
                waiting = timed
                continue
            if waiting and timed.seconds > start + TICK:
                yield waiting
            waiting = None
            yield timed
        if waiting:
            yield waiting

    def frame_at(self, seconds: float, *, key_time: float | None = None) -> Timed:
        for timed in self.frames(
            min(max(seconds, 0), self.facts.duration + OVERRUN_SECONDS), key_time=key_time
        ):
            return timed
        raise BadFile("damaged", f"The video is damaged at {seconds:.0f} seconds.")

    def jpeg(self, frame: av.VideoFrame) -> bytes:
        out = io.BytesIO()
        Image.fromarray(self.render.rgb(frame)).save(out, "JPEG", quality=JPEG_QUALITY)
        return out.getvalue()

    def _time(self, packet: "av.Packet[av.VideoStream]") -> float:
        stamp = packet.pts if packet.pts is not None else packet.dts or 0
        return float(stamp * packet.time_base) - self.facts.origin

    def _packets_from(self, start: float, known: float = 0) -> Iterator["av.Packet[av.VideoStream]"]:
        """Packets from a key frame at or before `start`, such as the `known` one if the file ends early."""
        backs = [back for back in SEEK_BACK_SECONDS if back < start]
        for target in (*(start - back + TICK for back in backs), known + TICK, 0, -SEEK_BACK_SECONDS[-1]):
            with suppress(av.FFmpegError):
                stamp = (target + self.facts.origin) / (self._stream.time_base or 1)
                self._container.seek(round(stamp), stream=self._stream)
            following = packets(self._container, self._stream)
            key = next((packet for packet in following if packet.is_keyframe), None)
            if key is not None and (self._time(key) <= start + TICK or target < 0):
                self._stream.codec_context.flush_buffers()
                return chain([key], following)
        return iter(())

    def _decode_from(self, start: float, known: float) -> Iterator[Timed]:
        latest = -math.inf
        for packet in chain(self._packets_from(start, known), [None]):
            far = packet is not None and self._time(packet) < self._wanted - APPROACH_SECONDS
            self._stream.codec_context.skip_frame = "NONREF" if far else "DEFAULT"
            for frame in decode(self._stream, packet):
                stamped = frame.pts is not None
                seconds = frame.time - self.facts.origin if stamped else max(latest + 1 / self.facts.rate, 0)
                if (
                    latest < seconds < self.facts.duration + OVERRUN_SECONDS
                ):  # a damaged timestamp can be anything
                    latest = seconds
                    yield Timed(max(seconds, 0), frame)


@contextmanager
def open_frames(file: BinaryIO, facts: VideoFacts | None = None, threads: int = 1) -> Iterator[FrameReader]:
    facts = facts or probe_video(file)
    with open_container(file) as container:
        yield FrameReader(container, facts, threads)


def frame_jpeg(file: BinaryIO, seconds: float) -> bytes:
    """The frame on show at that time: full size, upright, sRGB."""
    with open_frames(file) as reader:
        return reader.jpeg(reader.frame_at(seconds).frame)
