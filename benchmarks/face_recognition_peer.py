"""The peer for photos: face_recognition at 1024 px on every core. It only finds and embeds faces."""

import multiprocessing
import os
import sys
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # there is a process for each core

import face_recognition
import numpy as np
import pillow_heif
from PIL import Image, ImageOps

LONGEST = 1024


def embed(path: Path) -> int:
    with Image.open(path) as photo:
        photo.draft("RGB", tuple(side * LONGEST // max(photo.size) for side in photo.size))
        photo.thumbnail((LONGEST, LONGEST))
        pixels = np.array(ImageOps.exif_transpose(photo).convert("RGB"))
    return len(face_recognition.face_encodings(pixels, face_recognition.face_locations(pixels)))


if __name__ == "__main__":
    pillow_heif.register_heif_opener()
    with multiprocessing.get_context("fork").Pool() as pool:
        print(sum(pool.imap_unordered(embed, sorted(Path(sys.argv[1]).iterdir()))))
