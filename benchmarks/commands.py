"""Running Fondly's commands on a scratch library, as the benchmarks do."""

import json
import os
import subprocess
import sys
from datetime import datetime
from pathlib import Path

from PIL import ExifTags, Image

from benchmarks.shared_data import models_folder


def environment(library: Path, **settings: str) -> dict[str, str]:
    own = {name: value for name, value in os.environ.items() if not name.startswith("FONDLY_")}
    return own | {"FONDLY_LIBRARY": str(library), "FONDLY_MODELS": str(models_folder())} | settings


def fondly(env: dict[str, str], *arguments: object) -> list[dict]:
    command = [sys.executable, "-m", "fondly", *map(str, arguments)]
    result = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    if result.returncode:
        raise SystemExit(result.stderr)
    return [json.loads(line) for line in result.stdout.splitlines()] if "--json" in arguments else []


def camera_tags(taken: datetime) -> Image.Exif:
    exif = Image.Exif()
    exif[ExifTags.Base.Make], exif[ExifTags.Base.Model] = "Composed", "Phone"
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = f"{taken:%Y:%m:%d %H:%M:%S}"
    return exif
