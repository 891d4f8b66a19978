"""Small files to push through a deployment. Each seed gives other content."""

import random
from datetime import datetime, timedelta
from functools import cache
from importlib import resources
from pathlib import Path

import av
import numpy as np
from PIL import ExifTags, Image

SIZE = (192, 144)
FIRST_DAY = datetime(2001, 2, 3, 9)
SECONDS, FRAME_RATE, SOUND_RATE = 4, 5, 16_000


@cache
def _portrait() -> Image.Image:
    """Grace Hopper, by the US Navy: public domain, and shipped with Matplotlib."""
    with (resources.files("matplotlib") / "mpl-data/sample_data/grace_hopper.jpg").open("rb") as file:
        return Image.open(file).convert("RGB").crop((120, 60, 400, 380)).resize((84, 96))


def scene(seed: int, *, face: bool) -> Image.Image:
    rng = random.Random(seed)
    picture = Image.frombytes("RGB", (8, 6), rng.randbytes(8 * 6 * 3)).resize(SIZE, Image.Resampling.NEAREST)
    if face:
        picture.paste(_portrait(), (rng.randrange(100), rng.randrange(45)))
    return picture


def write_photo(path: Path, seed: int, taken: datetime = FIRST_DAY, *, face: bool = True) -> None:
    exif = Image.Exif()
    exif[ExifTags.Base.Make] = "Fondly"
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = f"{taken:%Y:%m:%d %H:%M:%S}"
    scene(seed, face=face).save(path, quality=90, exif=exif)


def write_video(path: Path, seed: int, taken: datetime = FIRST_DAY) -> None:
    with av.open(path, "w") as container:
        container.metadata["creation_time"] = f"{taken.isoformat()}Z"
        picture = container.add_stream("libx264", rate=FRAME_RATE, options={"g": str(FRAME_RATE)})
        picture.width, picture.height = SIZE
        sound = container.add_stream("aac", rate=SOUND_RATE, layout="mono")
        pixels = np.asarray(scene(seed, face=True))
        for _ in range(SECONDS * FRAME_RATE):
            container.mux(picture.encode(av.VideoFrame.from_ndarray(pixels, format="rgb24")))
        noise = np.random.default_rng(seed).uniform(-0.2, 0.2, (1, SECONDS * SOUND_RATE)).astype(np.float32)
        frame = av.AudioFrame.from_ndarray(noise, format="fltp", layout="mono")
        frame.sample_rate = SOUND_RATE
        container.mux([*sound.encode(frame), *sound.encode(), *picture.encode()])


def write_folder(folder: Path, *, photos: int, videos: int, first_seed: int = 0) -> Path:
    """Eight files a day, and a face in every other photo."""
    folder.mkdir(parents=True, exist_ok=True)
    for seed in range(first_seed, first_seed + photos + videos):
        taken = FIRST_DAY + timedelta(days=seed // 8, hours=seed % 8)
        if seed < first_seed + photos:
            write_photo(folder / f"photo-{seed}.jpg", seed, taken, face=seed % 2 == 0)
        else:
            write_video(folder / f"video-{seed}.mp4", seed, taken)
    return folder
