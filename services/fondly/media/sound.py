"""A video's sound as mono samples on the picture's clock, a block at a time."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import BinaryIO

import av
import numpy as np
from av.container import InputContainer
from av.stream import Disposition
from numpy.typing import NDArray

from fondly.media.container import open_container, packets, read_only
from fondly.media.video import VideoFacts

Samples = NDArray[np.float32]  # full scale is 1

TRIAL_PACKETS = 50  # about a second: a track that gives nothing by then is passed over
SLIP_SECONDS = 0.05  # timestamps are rounded; only a larger jump is a gap or an overlap


def playable_track(file: BinaryIO) -> tuple[int | None, int]:
    """The index of the first sound track that decodes, the default one first, and how many there are."""
    with open_container(file) as container:
        tracks = sorted(container.streams.audio, key=lambda one: not one.disposition & Disposition.default)
        indices = [track.index for track in tracks if track.codec_context]
    for index in indices:
        with open_container(file) as container:
            if any(frame.samples for frame in _decoded(container, index, TRIAL_PACKETS)):
                return index, len(tracks)
    return None, len(tracks)


def sound_blocks(
    file: BinaryIO, facts: VideoFacts, track: int, *, rate: int, start: float, length: int, block: int
) -> Iterator[Samples]:
    """Exactly `length` samples from `start` seconds, `block` at a time; silence where there is no sound."""
    with open_container(file) as container:
        if start > 1:
            with suppress(av.FFmpegError):
                container.seek(round((facts.origin + start - 1) * av.time_base))
        pieces = _placed(_decoded(container, track), rate, facts.origin + start)
        piece = next(pieces, None)
        for first in range(0, length, block):
            out = np.zeros(min(block, length - first), np.float32)
            while piece and piece[0] < first + len(out):
                at, samples = piece[0] - first, piece[1]
                part = samples[max(-at, 0) : len(out) - at]
                out[max(at, 0) : max(at, 0) + len(part)] = part
                if at + len(samples) > len(out):
                    break  # the rest of it opens the next block
                piece = next(pieces, None)
            yield np.clip(np.nan_to_num(out), -1, 1)


def _decoded(container: InputContainer, index: int, limit: int | None = None) -> Iterator[av.AudioFrame]:
    stream = container.streams[index]
    read_only(container, stream)
    for packet in islice(packets(container, stream), limit):
        with suppress(av.FFmpegError):
            yield from packet.decode()


def _placed(frames: Iterator[av.AudioFrame], rate: int, origin: float) -> Iterator[tuple[int, Samples]]:
    """Runs of mono samples, each with the position of its first one."""
    shape, resampler, position = None, None, None
    for frame in frames:
        if resampler is None or shape != (frame.format.name, frame.layout.name, frame.sample_rate):
            shape = (frame.format.name, frame.layout.name, frame.sample_rate)  # broadcasts change it midway
            resampler = av.AudioResampler("fltp", frame.layout, rate)
        stated = round((frame.time - origin) * rate) if frame.time is not None else position or 0
        if position is None or abs(stated - position) > SLIP_SECONDS * rate:
            position = stated
        frame.pts = None
        for resampled in resampler.resample(frame):
            channels = resampled.to_ndarray()[:3]  # left, right and centre hold the voices
            yield position, np.add.reduce(channels, dtype=np.float32) / np.float32(len(channels))
            position += resampled.samples
