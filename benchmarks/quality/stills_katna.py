"""Katna on the same composed videos. It needs its own environment, since it brings another OpenCV:

uv venv build/katna && uv pip install --python build/katna/bin/python katna
python -m benchmarks.quality.stills_katna build/katna/bin/python
"""

import argparse
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from benchmarks.quality.intervals import wilson
from benchmarks.quality.stills import PICKS, outcomes, video_of
from benchmarks.video_speed import KATNA
from fondly.media.frames import open_frames


def katna_times(python: Path, video: Path) -> list[float]:
    """Katna doesn't say where its stills come from, so each is matched to the most similar frame."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [python.absolute(), KATNA, str(PICKS), video], cwd=folder, check=True, capture_output=True
        )
        stills = [
            cv2.imread(str(path), cv2.IMREAD_REDUCED_GRAYSCALE_4) for path in Path(folder).glob("*.jpeg")
        ]
    with video.open("rb") as file, open_frames(file) as reader:
        frames = {
            seconds: reader.render.grey(frame, 160).astype(np.int16) for seconds, frame in reader.frames()
        }
    return sorted(min(frames, key=lambda seconds: np.abs(frames[seconds] - still).sum()) for still in stills)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("python", type=Path)
    parser.add_argument("--videos", type=int, default=6)
    options, counts = parser.parse_args(), Counter()
    for path, shots in (video_of("test", index) for index in range(options.videos)):
        counts += outcomes(katna_times(options.python, path), shots)
    print(
        f"Katna, {options.videos} videos: {wilson(counts.pop('hit', 0), PICKS * options.videos):.0%}; {dict(counts)}"
    )


if __name__ == "__main__":
    main()
