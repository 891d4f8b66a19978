"""A few seconds of a video as H.264 and AAC in MP4, which every browser plays."""

import shutil
import tempfile
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
from av.video.reformatter import ColorPrimaries, ColorRange, ColorTrc

from fondly.media.frames import FrameReader, open_frames
from fondly.media.sound import playable_track, sound_blocks

LONGEST_SIDE = 1280  # pixels: sharp on a tablet, and quick to encode while someone waits
MAX_SECONDS = 30.0
FRAME_RATE = 30
SAMPLE_RATE = 44_100
BT709_MATRIX = 1  # FFmpeg's AVCOL_SPC_BT709


def write_clip(file: BinaryIO, start: float, duration: float, out: BinaryIO) -> None:
    """The span is moved and shortened to fit inside the video."""
    # Moving the index to the front, so that playing starts at once, makes FFmpeg reopen its output by name.
    with open_frames(file, threads=2) as reader, tempfile.TemporaryDirectory() as folder:
        duration = min(max(duration, 1 / FRAME_RATE), MAX_SECONDS, reader.facts.duration)
        start = min(max(start, 0), reader.facts.duration - duration)
        track, _ = playable_track(file)
        with av.open(f"{folder}/clip.mp4", "w", options={"movflags": "+faststart"}) as clip:
            picture = _picture_stream(clip, reader)
            if track is not None:
                sound = clip.add_stream("aac", SAMPLE_RATE, layout="mono")
                length = round(duration * SAMPLE_RATE)
                blocks = sound_blocks(
                    file, reader.facts, track, rate=SAMPLE_RATE, start=start, length=length, block=length
                )
                samples = av.AudioFrame.from_ndarray(np.stack(list(blocks)), "fltp", "mono")
                samples.sample_rate, samples.pts = SAMPLE_RATE, 0
                clip.mux(sound.encode(samples) + sound.encode(None))
            for frame in _steady_frames(reader, start, duration, picture.width, picture.height):
                clip.mux(picture.encode(frame))
            clip.mux(picture.encode(None))
        with Path(folder, "clip.mp4").open("rb") as written:
            shutil.copyfileobj(written, out)


def _picture_stream(clip: av.container.OutputContainer, reader: FrameReader) -> av.VideoStream:
    stream = clip.add_stream("libx264", FRAME_RATE, options={"preset": "veryfast", "crf": "23"})
    stream.width, stream.height = (
        max(2, side // 2 * 2) for side in reader.facts.display.size_within(LONGEST_SIDE)
    )
    stream.pix_fmt = "yuv420p"
    codec = stream.codec_context
    codec.colorspace, codec.color_range = BT709_MATRIX, ColorRange.MPEG
    codec.color_primaries, codec.color_trc = ColorPrimaries.BT709, ColorTrc.BT709
    return stream


def _steady_frames(
    reader: FrameReader, start: float, duration: float, width: int, height: int
) -> Iterator[av.VideoFrame]:
    """The frame on show at each tick of a constant rate, whatever the original's."""
    shown, frame = None, None
    for tick in range(max(1, round(duration * FRAME_RATE))):
        timed = reader.frame_at(start + tick / FRAME_RATE, key_time=0)
        if frame is None or timed.seconds != shown:
            rgb = av.VideoFrame.from_ndarray(reader.render.rgb(timed.frame, LONGEST_SIDE), "rgb24")
            frame = rgb.reformat(width, height, "yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG")
            shown = timed.seconds
        frame.pts, frame.time_base = tick, Fraction(1, FRAME_RATE)
        yield frame
