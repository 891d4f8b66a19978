"""A small sample to try Fondly on: `python -m fondly.sample FOLDER`. It needs scikit-image for its pictures.

Eileen Collins (NASA) and Grace Hopper (US Navy) are public domain, as is the launch (SpaceX). The cat (Stefan
van der Walt) and the coffee (Rachel Michetti) are CC0. The dates, the bursts and the video are made up here.
"""

import sys
from datetime import datetime
from importlib import resources
from pathlib import Path

import av
import numpy as np
from PIL import ExifTags, Image, ImageFilter

SECONDS, FRAME_RATE, SOUND_RATE = 12, 15, 16_000
FRAME = (640, 480)


def make_sample(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    astronaut, cat, coffee, rocket = (
        _shipped("skimage", f"data/{name}")
        for name in ("astronaut.png", "chelsea.png", "coffee.png", "rocket.jpg")
    )
    admiral = _shipped("matplotlib", "mpl-data/sample_data/grace_hopper.jpg")
    photos = {
        "2024-05-17 08:10": coffee,
        "2024-05-17 10:31": astronaut,
        "2024-05-17 10:32": astronaut.crop((6, 4, 512, 510)),  # a retake
        "2024-05-17 15:05": rocket,
        "2024-05-17 15:06": rocket.filter(ImageFilter.GaussianBlur(6)),  # a miss
        "2024-05-18 09:20": cat,
        "2024-05-18 14:45": admiral,
    }
    for number, (taken, photo) in enumerate(photos.items(), start=1):
        exif = Image.Exif()
        exif[ExifTags.Base.Make], exif[ExifTags.Base.Model] = "Fondly", "Sample"
        written = f"{datetime.fromisoformat(taken):%Y:%m:%d %H:%M:%S}"
        exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = written
        photo.save(folder / f"IMG_{number:04}.jpg", quality=92, exif=exif)
    _film(folder / "VID_20240519_160000.mp4", [cat, astronaut, coffee])


def _shipped(package: str, name: str) -> Image.Image:
    with (resources.files(package) / name).open("rb") as file:
        return Image.open(file).convert("RGB")


def _film(path: Path, scenes: list[Image.Image]) -> None:
    """A slow zoom on each scene in turn, with bursts of noise over the middle one."""
    with av.open(path, "w") as container:
        picture = container.add_stream("libx264", rate=FRAME_RATE, options={"preset": "veryfast", "g": "15"})
        picture.width, picture.height = FRAME
        sound = container.add_stream("aac", rate=SOUND_RATE, layout="mono")
        for position in np.arange(SECONDS * FRAME_RATE) * len(scenes) / (SECONDS * FRAME_RATE):
            scene = scenes[int(position)]
            width = min(scene.width, scene.height * 4 / 3) * (1 - 0.1 * (position % 1))
            view = scene.resize(FRAME, Image.Resampling.LANCZOS, box=(0, 0, width, width * 3 / 4))
            container.mux(picture.encode(av.VideoFrame.from_ndarray(np.asarray(view), format="rgb24")))
        seconds = np.arange(SECONDS * SOUND_RATE) / SOUND_RATE
        loudness = 0.01 + 0.3 * (abs(seconds - SECONDS / 2) < 2) * np.sin(5 * np.pi * seconds) ** 2
        samples = (np.random.default_rng(0).uniform(-1, 1, len(seconds)) * loudness).astype(np.float32)
        frame = av.AudioFrame.from_ndarray(samples[None], format="fltp", layout="mono")
        frame.sample_rate = SOUND_RATE
        container.mux([*sound.encode(frame), *sound.encode(), *picture.encode()])


if __name__ == "__main__":
    make_sample(Path(sys.argv[1]))
