"""Names for what `fondly highlights` writes."""

import os
from collections.abc import Iterable
from itertools import count
from pathlib import Path

LONGEST_STEM = 200  # bytes, which leaves room for a time within the usual limit of 255


def stems(videos: Iterable[Path]) -> dict[Path, str]:
    """Two cameras can both write IMG_0001.MOV, and some disks don't tell upper from lower case."""
    names: dict[Path, str] = {}
    taken = set()
    for video in dict.fromkeys(videos):
        stem = os.fsencode(video.stem)[:LONGEST_STEM].decode(errors="ignore")
        names[video] = next(
            name for n in count(1) if (name := stem if n == 1 else f"{stem} ({n})").casefold() not in taken
        )
        taken.add(names[video].casefold())
    return names


def still_name(stem: str, seconds: float) -> str:
    """They sort by time."""
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{stem}-{minutes // 60:02}h{minutes % 60:02}m{milliseconds / 1000:06.3f}s.jpg"


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
