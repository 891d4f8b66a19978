"""Composed home videos: public photos filmed by a simulated hand, over public sounds, with known moments."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import av
import cv2
import numpy as np
from PIL import Image, ImageOps

from benchmarks import sounds
from benchmarks.shared_data import DATA
from fondly.audio_features.mel import RATE
from fondly.media.frames import open_frames

# Sorted by a model that looked at each picture. Even places are for development, odd ones for the test.
SMILING = (
    *("000_5", "011_3", "010_2", "012_4", "013_4", "Canon PowerShot A560", "2007_007763", "2008_001322"),
    *("2008_002079", "2008_002470", "2008_002506", "2008_007676", "selfie-many-people", "img41", "img15"),
    *("img16", "img22", "img23", "img28", "img38", "img49", "img58", "img43", "img17"),
)
UNSMILING = (
    *("couple", "img30", "img31", "img34", "img36", "img4", "img51", "img55", "img59", "img61", "img62"),
    *("img67", "Canon PowerShot SD600", "Issue 177", "Sony Ericsson C905c", "Olympus S760", "014_5", "015_6"),
)
NOBODY = ("017_0", "car-detection", "bottle-detection", "hdr10-av1", "sample_shorter_audio", "100_0306")
SPLITS = ("development", "test")
JOYFUL, JOYLESS = ("laughter", "cheering and applause"), ("crying", "screams and shouts", "machines", "music")


class Shot(NamedTuple):
    kind: str  # "moment" and "repeat" are planted; the rest are decoys
    picture: str
    sound: str | None  # a kind of `sounds.KINDS`, over the talk that runs through the video
    seconds: float

    def smear(self, seconds: float) -> float:
        """In shares of the width. Every shot has a jolt about every two seconds."""
        return 0.03 if self.kind == "shaken" else 0.015 * (np.sin(3.1 * seconds + 7 * self.seconds) > 0.9)


def script(split: str, rng: np.random.Generator) -> list[Shot]:
    """Five moments, each smiles with laughter or cheering, among sixteen shots that lack something."""
    half = slice(SPLITS.index(split), None, 2)
    smiling, unsmiling, nobody = (list(rng.permutation(pool[half])) for pool in (SMILING, UNSMILING, NOBODY))
    shots = [("moment", picture, rng.choice(JOYFUL)) for picture in smiling[:5]]
    shots += [("repeat", smiling[0], "laughter"), ("empty", nobody[0], "laughter")]
    shots += [(kind, smiling.pop(), rng.choice(JOYFUL)) for kind in ("blurred", "shaken", "dark")]
    shots += [("loud", picture, rng.choice(JOYLESS)) for picture in (smiling.pop(), *unsmiling[:3])]
    shots += [("ordinary", picture, None) for picture in (*unsmiling[3:8], *nobody[1:])]
    return [Shot(*shots[index], seconds=rng.integers(6, 13) / 2) for index in rng.permutation(len(shots))]


@cache
def picture(name: str, width: int) -> np.ndarray:
    path = min(DATA.rglob(f"{name}.*"))
    if path.suffix == ".jpg":
        image = ImageOps.exif_transpose(Image.open(path)).convert("RGB")
    else:
        with path.open("rb") as file, open_frames(file) as reader:
            image = Image.fromarray(reader.render.rgb(reader.frame_at(0).frame))
    return np.asarray(
        ImageOps.fit(image, (width, width * 9 // 16), Image.Resampling.LANCZOS, centering=(0.5, 0.2))
    )


def view(photo: np.ndarray, x: float, y: float, zoom: float, degrees: float = 0) -> np.ndarray:
    """The photo from a camera moved by (x, y), in shares of its width."""
    height, width = photo.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, zoom)
    matrix[:, 2] += (x * width, y * width)
    return cv2.warpAffine(photo, matrix, (width, height), borderMode=cv2.BORDER_REFLECT)


def film(shot: Shot, width: int, rate: int, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """From a hand that wobbles."""
    photo, zoom, phases = picture(shot.picture, width), rng.uniform(1.04, 1.16), rng.uniform(0, 6.3, 3)
    if shot.kind == "blurred":
        photo = cv2.GaussianBlur(photo, (0, 0), width * rng.uniform(0.004, 0.008))
    if shot.kind == "dark":
        photo = (photo * rng.uniform(0.06, 0.14)).astype(np.uint8)
    for frame in range(round(shot.seconds * rate)):
        x, y, tilt = np.sin(frame / rate * np.array([1.9, 2.7, 1.3]) + phases)
        seen = view(photo, 0.015 * x, 0.008 * y, zoom, 1.2 * tilt)
        smear = shot.smear(frame / rate)
        yield cv2.blur(seen, (round(smear * width), 1)) if smear else seen


def soundtrack(shots: list[Shot], fold: int, rng: np.random.Generator) -> np.ndarray:
    """Talk throughout. Joyful and joyless sounds come at the same levels, 6 to 16 dB above it."""
    talk, parts = 10 ** rng.uniform(-2.2, -1.4), []
    for shot in shots:
        length = round(shot.seconds * RATE)
        part = sounds.at_level(_stretch("speech", length, fold, rng), talk * rng.uniform(0.5, 1.4))
        if shot.sound:
            part += sounds.at_level(_stretch(shot.sound, length, fold, rng), talk * rng.uniform(2, 6))
        parts.append(part)
    return np.clip(np.concatenate(parts), -1, 1)


def _stretch(kind: str, length: int, fold: int, rng: np.random.Generator) -> np.ndarray:
    samples = sounds.samples_of(sounds.any_clip(fold, (kind,), rng))
    choices = sounds.excerpts(samples, 4, min(4, max(1, len(samples) // RATE)))
    return np.resize(choices[rng.integers(len(choices))], length)


def add_sound(video: av.container.OutputContainer, rate: int = 48_000) -> av.AudioStream:
    return video.add_stream("aac", rate, layout="stereo")


def sound_packets(stream: av.AudioStream, samples: np.ndarray) -> list[av.Packet]:
    frame = av.AudioFrame.from_ndarray(samples[None], "flt", "mono")
    frame.sample_rate, frame.pts = RATE, 0
    return stream.encode(frame) + stream.encode(None)


def write_video(path: Path, shots: list[Shot], fold: int, key_seconds: int, rng: np.random.Generator) -> None:
    """Small and quick to make. Key frames fall at a fixed interval, as a camera's do, and not at the cuts."""
    width, rate = 640, 24
    with av.open(str(path), "w", "mp4") as video:
        options = {"preset": "ultrafast", "crf": "23", "g": str(key_seconds * rate), "threads": "1"}
        stream, sound = video.add_stream("libx264", rate, options, width=width, height=360), add_sound(video)
        video.mux(sound_packets(sound, soundtrack(shots, fold, rng)))
        for shot in shots:
            for pixels in film(shot, width, rate, rng):
                planes = cv2.cvtColor(pixels, cv2.COLOR_RGB2YUV_I420)
                video.mux(stream.encode(av.VideoFrame.from_ndarray(planes, "yuv420p")))
        video.mux(stream.encode(None))
