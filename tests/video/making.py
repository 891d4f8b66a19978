"""Small videos written with FFmpeg's own encoders."""

import io
from fractions import Fraction

import av
import numpy as np


def make_video(
    frames,
    *,
    rate=10,
    times=None,
    sound=None,
    sound_start=0.0,
    container="mp4",
    codec="libx264",
    prepare=None,
    **options,
):
    """`frames` are RGB arrays or `av.VideoFrame`s; `sound` is 16 kHz mono; `prepare` gets the picture stream."""
    frames = [av.VideoFrame.from_ndarray(f, "rgb24") if isinstance(f, np.ndarray) else f for f in frames]
    out = io.BytesIO()
    with av.open(out, "w", container) as video:
        defaults = {"preset": "superfast", "crf": "16", "threads": "1"} if codec == "libx264" else {}
        stream = video.add_stream(
            codec, rate, defaults | options, width=frames[0].width, height=frames[0].height
        )
        if times is not None:
            stream.codec_context.time_base = Fraction(1, 1000)
        if prepare:
            prepare(stream)
        if sound is not None:
            track = video.add_stream("aac", 16000, layout="mono")
            samples = av.AudioFrame.from_ndarray(np.float32(sound)[None], "fltp", "mono")
            samples.sample_rate, samples.pts = 16000, round(sound_start * 16000)
            video.mux(track.encode(samples) + track.encode(None))
        for index, frame in enumerate(frames):
            if times is not None:
                frame.pts, frame.time_base = round(times[index] * 1000), Fraction(1, 1000)
            video.mux(stream.encode(frame))
        video.mux(stream.encode(None))
    out.seek(0)
    return out


def flat(level, size=(64, 48)):
    return np.full((size[1], size[0], 3), level, np.uint8)


def counting(count):
    """Frames whose brightness tells their number: see `number_of`."""
    return [flat(20 + 3 * index) for index in range(count)]


def number_of(pixels):
    return round((pixels.mean() - 20) / 3)


def tone(seconds, amplitude=0.5):
    return amplitude * np.sin(2 * np.pi * 440 * np.arange(round(seconds * 16000)) / 16000)
