"""Composed days of a family's photos, from public pictures: outings, bursts, misses and screenshots."""

import csv
import random
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageOps

from benchmarks.commands import camera_tags
from benchmarks.shared_data import DATA

PORTRAITS = DATA / "faces" / "deepface"
MEMBERS, REFERENCES = 6, 1


class Shot(NamedTuple):
    taken: datetime
    source: Path | None  # shots of one source are near-duplicates
    member: str | None
    junk: bool


def identities() -> dict[str, list[Path]]:
    """The people with the most photos, from the labelled pairs."""
    same: dict[str, set[str]] = {}
    with (PORTRAITS / "master.csv").open() as file:
        for a, b, decision in csv.reader(file):
            if decision == "Yes":
                joined = same.get(a, {a}) | same.get(b, {b})
                same.update(dict.fromkeys(joined, joined))
    groups = sorted({tuple(sorted(group)) for group in same.values()}, key=lambda group: (-len(group), group))
    return {
        f"Member {n}": [PORTRAITS / name for name in group]
        for n, group in enumerate(groups[:MEMBERS], start=1)
    }


def compose_day(folder: Path, day: datetime, rng: random.Random) -> dict[str, Shot]:
    """Writes a day's files and returns what each is. One member is in many pictures, the others in one or two."""
    unseen = {name: photos[REFERENCES:] for name, photos in identities().items()}
    photographed, *rest = unseen
    present = [photographed, *rng.sample(rest, rng.randint(1, 3))]
    others = [
        *(DATA / "faces" / "dlib_boxes").glob("*.jpg"),
        *(DATA / "files" / "dates_gps").glob("DSCN*.jpg"),
    ]
    moments = [(photo, name) for name in present for photo in unseen[name]]
    moments += [(photo, None) for photo in rng.sample(sorted(others), rng.randint(4, 10))]
    outings = [day + timedelta(hours=hour) for hour in rng.sample(range(8, 21), rng.randint(3, 6))]
    made: list[tuple[Image.Image, Shot]] = []
    for source, member in moments:
        photo = ImageOps.contain(ImageOps.exif_transpose(Image.open(source)).convert("RGB"), (1024, 1024))
        taken = rng.choice(outings) + timedelta(minutes=rng.uniform(0, 40))
        takes = [_retake] * rng.choice((1, 1, 2, 5)) + rng.sample(
            (_shaken, _unfocused, _dark), rng.choice((0, 0, 1, 2))
        )
        for n, take in enumerate(rng.sample(takes, len(takes))):
            made.append(
                (
                    take(photo, rng),
                    Shot(taken + timedelta(seconds=2 * n), source, member, take is not _retake),
                )
            )
    for source, _ in rng.sample(moments, 3):
        made.append(
            (
                _screenshot(Image.open(source), rng),
                Shot(day + timedelta(hours=rng.uniform(7, 23)), None, None, True),
            )
        )
    shots = {}
    for number, (photo, shot) in enumerate(made):
        if shot.source:
            file = folder / f"IMG_{day:%m%d}{number:03}.jpg"
            photo.save(file, quality=90, exif=camera_tags(shot.taken))
        else:
            photo.save(file := folder / f"{shot.taken:%Y%m%d_%H%M%S}.png", compress_level=1)
        shots[file.name] = shot
    return shots


def _retake(photo: Image.Image, rng: random.Random) -> Image.Image:
    x, y = rng.uniform(0, 0.06) * photo.width, rng.uniform(0, 0.06) * photo.height
    moved = photo.rotate(rng.uniform(-1, 1), Image.Resampling.BICUBIC).crop(
        (x, y, x + 0.94 * photo.width, y + 0.94 * photo.height)
    )
    return ImageEnhance.Brightness(moved).enhance(rng.uniform(0.92, 1.08))


def _shaken(photo: Image.Image, rng: random.Random) -> Image.Image:
    length = rng.randint(22, 40)
    streak = cv2.line(
        np.zeros((length, length), np.float32),
        (0, (y := rng.randrange(length))),
        (length - 1, length - 1 - y),
        1,
    )
    return Image.fromarray(cv2.filter2D(np.asarray(photo), -1, streak / streak.sum()))


def _unfocused(photo: Image.Image, rng: random.Random) -> Image.Image:
    return Image.fromarray(cv2.GaussianBlur(np.asarray(photo), (0, 0), rng.uniform(5, 9)))


def _dark(photo: Image.Image, rng: random.Random) -> Image.Image:
    return ImageEnhance.Brightness(photo).enhance(rng.uniform(0.05, 0.12))


def _screenshot(photo: Image.Image, rng: random.Random) -> Image.Image:
    """A chat, in light or dark, in which someone has sent a photo."""
    paper, bubble, ink = rng.choice((("#ffffff", "#e5e5ea", "#000000"), ("#101418", "#26323a", "#f0f0f0")))
    screen = Image.new("RGB", (750, 1334), paper)
    draw = ImageDraw.Draw(screen)
    for y in range(40, 1300, 90):
        x, words = (
            rng.choice((20, 260)),
            rng.choices(("see", "you", "at", "the", "park", "soon", "bring", "cake"), k=5),
        )
        draw.rounded_rectangle((x, y, x + 470, y + 66), 24, bubble)
        draw.text((x + 20, y + 14), " ".join(words), ink, font_size=30)
    screen.paste(ImageOps.fit(photo.convert("RGB"), (470, 430)), (260, rng.choice((130, 490, 760))))
    return screen
