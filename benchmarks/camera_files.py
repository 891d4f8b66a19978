"""Files as a camera writes them, for timing. Each shot is encoded for one group of frames, and then repeated."""

from fractions import Fraction
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import av
import cv2
import numpy as np

from benchmarks import composed_video as composed
from benchmarks.shared_data import BUILD

FOLDER = BUILD / "video_speed"
SHOTS, SHOT_SECONDS = 12, 5
GRAIN = 3  # levels of sensor noise, without which a composed picture would not need the bit rate


class Format(NamedTuple):
    name: str
    codec: str
    width: int
    rate: int
    group: int  # frames from one key frame to the next
    megabits: int
    preset: str


FULL_HD = Format("1080p60-h264", "libx264", 1920, 60, 30, 15, "veryfast")
ULTRA_HD = Format("4k30-hevc", "libx265", 3840, 30, 30, 25, "ultrafast")


def camera_file(kind: Format, minutes: int) -> Path:
    """Made once under `build/`. Every minute is the same."""
    path, groups = FOLDER / f"{kind.name}-{minutes}min.mp4", FOLDER / f"{kind.name}-groups.mp4"
    rng = np.random.default_rng(0)
    shots = [shot._replace(seconds=SHOT_SECONDS) for shot in composed.script("development", rng)[:SHOTS]]
    sound = composed.soundtrack(shots, 0, rng)
    FOLDER.mkdir(parents=True, exist_ok=True)
    if not groups.exists():
        _encode(groups.with_suffix(".part"), kind, shots, sound, rng).rename(groups)
    if not path.exists():
        _repeat(groups, path.with_suffix(".part"), kind, minutes).rename(path)
    return path


def _encode(
    path: Path, kind: Format, shots: list[composed.Shot], sound: np.ndarray, rng: np.random.Generator
) -> Path:
    height, fixed = kind.width * 9 // 16, f"keyint={kind.group}:min-keyint={kind.group}:scenecut=0:open-gop=0"
    options = {"preset": kind.preset, "x264-params": fixed, "x265-params": f"{fixed}:log-level=error"}
    grain = rng.normal(0, GRAIN, (height + 64, kind.width + 64)).astype(np.int8)
    with av.open(str(path), "w", "mp4") as video:
        stream = video.add_stream(kind.codec, kind.rate, options, width=kind.width, height=height)
        stream.bit_rate = kind.megabits * 10**6
        video.mux(composed.sound_packets(composed.add_sound(video), sound))
        for shot in shots:
            for pixels in composed.film(
                shot._replace(seconds=kind.group / kind.rate), kind.width, kind.rate, rng
            ):
                planes, (top, left) = cv2.cvtColor(pixels, cv2.COLOR_RGB2YUV_I420), rng.integers(64, size=2)
                planes[:height] = cv2.add(
                    planes[:height], grain[top:, left:][:height, : kind.width], dtype=cv2.CV_8U
                )
                video.mux(stream.encode(av.VideoFrame.from_ndarray(planes, "yuv420p")))
        video.mux(stream.encode(None))
    return path


def _repeat(groups: Path, path: Path, kind: Format, minutes: int) -> Path:
    with av.open(str(groups)) as source, av.open(str(path), "w", "mp4") as video:
        picture, sound = (video.add_stream_from_template(stream) for stream in source.streams)
        packets = [packet for packet in source.demux() if packet.size]
        frames, sounds = ([packet for packet in packets if packet.stream_index == index] for index in (0, 1))
        noises, samples, frame_time = cycle(sounds[1:-1]), 0, Fraction(1, kind.rate)
        first = round(frames[0].dts * frames[0].time_base / frame_time)
        for index in range(minutes * 60 * kind.rate):
            shot = index // (SHOT_SECONDS * kind.rate) % SHOTS
            frame = frames[shot * kind.group + index % kind.group]
            delay = round((frame.pts - frame.dts) * frame.time_base / frame_time)

            video.mux(_copy(frame, picture, first + index, first + index + delay, frame_time))
            while samples < index * frame_time * sound.rate:
                video.mux(_copy(next(noises), sound, samples, samples, Fraction(1, sound.rate)))
                samples += 1024
    return path


def _copy(packet: av.Packet, stream: av.stream.Stream, dts: int, pts: int, unit: Fraction) -> av.Packet:
    copy = av.Packet(bytes(packet))
    copy.stream, copy.dts, copy.pts, copy.time_base, copy.is_keyframe = (
        stream,
        dts,
        pts,
        unit,
        packet.is_keyframe,
    )
    return copy
