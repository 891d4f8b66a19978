"""Times `fondly import` beside face_recognition, whole processes in turn on the same 12-MP photos of people.

The photos are the public full-size ones, scaled to 12 MP and repeated under different capture times.
"""

import argparse
import io
import itertools
import subprocess
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path

import pillow_heif
from PIL import Image, ImageOps

from benchmarks.commands import camera_tags, environment, fondly
from benchmarks.shared_data import BUILD, DATA

PIXELS = 4032 * 3024
START = datetime(2024, 1, 1, 9)
A_DAY = 25
WITH_P3 = DATA / "files" / "encodings" / "Iceland-P3.jpg"
ENCODINGS = {
    "jpg": {"format": "JPEG", "quality": 92},
    "p3.jpg": {"format": "JPEG", "quality": 92},  # with the Display P3 profile that phones embed
    "heic": {"format": "HEIF", "tile_size": 512, "enc_params": {"preset": "ultrafast"}},
}


def encoded(source: Path, suffix: str) -> bytes:
    cached = BUILD / "photos" / "sources" / f"{source.stem}.{suffix}"
    if not cached.exists():
        photo = ImageOps.exif_transpose(Image.open(source)).convert("RGB")
        scale = (PIXELS / (photo.width * photo.height)) ** 0.5
        photo = photo.resize([2 * round(side * scale / 2) for side in photo.size], Image.Resampling.BICUBIC)
        photo.info.clear()
        data = io.BytesIO()
        profile = Image.open(WITH_P3).info["icc_profile"] if suffix == "p3.jpg" else None
        photo.save(data, exif=camera_tags(START).tobytes(), icc_profile=profile, **ENCODINGS[suffix])
        cached.parent.mkdir(parents=True, exist_ok=True)
        cached.write_bytes(data.getvalue())
    return cached.read_bytes()


def photos(count: int, suffix: str = "jpg") -> Path:
    folder = BUILD / "photos" / f"{count}-{suffix}"
    folder.mkdir(parents=True, exist_ok=True)
    sources = itertools.cycle(sorted((DATA / "files" / "fullsize_people").iterdir()))
    for number, source in zip(range(count), sources, strict=False):
        taken = START + timedelta(days=number // A_DAY, minutes=20 * (number % A_DAY))
        stamps = (f"{moment:%Y:%m:%d %H:%M:%S}".encode() for moment in (START, taken))
        if not (file := folder / f"IMG_{number:04}.{suffix}").exists():
            file.write_bytes(encoded(source, suffix).replace(*stamps, 1))
    return folder


def time_ours(folder: Path, count: int, **settings: str) -> tuple[float, int]:
    with tempfile.TemporaryDirectory() as scratch:
        fondly(
            environment(Path(scratch, "warm"), **settings), "import", min(folder.iterdir())
        )  # readies the models
        env = environment(Path(scratch, "library"), **settings)
        start = time.perf_counter()
        (counts,) = fondly(env, "import", folder, "--json")
        seconds = time.perf_counter() - start
        if counts["imported"] != count:
            raise SystemExit(f"Not every photo was imported: {counts}")
        return seconds, sum(len(record["faces"]) for record in fondly(env, "media", "--json"))


def time_peer(folder: Path) -> tuple[float, int]:
    start = time.perf_counter()
    faces = subprocess.check_output(
        [sys.executable, "-W", "ignore", "-m", "benchmarks.face_recognition_peer", folder]
    )
    return time.perf_counter() - start, int(faces)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=500)
    parser.add_argument("--format", choices=ENCODINGS, default="jpg")
    options = parser.parse_args()
    pillow_heif.register_heif_opener()
    folder = photos(options.photos, options.format)
    peer, faces = time_peer(folder)
    print(
        f"{options.photos} 12-MP {options.format} photos\n{'face_recognition':28}{peer:7.1f} s{faces:6} faces"
    )
    no_download = {"FONDLY_MODELS": str(BUILD / "no-download"), "HF_HUB_OFFLINE": "1"}
    for name, settings in {"Fondly": {}, "Fondly, no-download detector": no_download}.items():
        ours, faces = time_ours(folder, options.photos, **settings)
        print(f"{name:28}{ours:7.1f} s{faces:6} faces  {peer / ours:.1f}x", flush=True)


if __name__ == "__main__":
    main()
