"""Small videos with known good and bad stretches, from pictures that scikit-image ships."""

import json

import cv2
from click.testing import CliRunner
from skimage import data

from fondly.cli import main
from tests.video.making import flat, make_video

RATE, SIZE = 4, (320, 240)
SMILE, CUP, CAT = (
    cv2.resize(p, SIZE, interpolation=cv2.INTER_AREA)
    for p in (data.astronaut()[:384], data.coffee(), data.chelsea())
)
BLACK, BLURRED, DARK = flat(0, SIZE), cv2.GaussianBlur(SMILE[:, ::-1], (0, 0), 4), SMILE[:, ::-1] // 12


def film(path, *shots, **options):
    """Each shot is a picture and its seconds."""
    frames = [picture.copy() for picture, seconds in shots for _ in range(round(seconds * RATE))]
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(make_video(frames, rate=RATE, **options).getvalue())
    return path


def run(*arguments):
    """The command's result, and its JSON lines."""
    result = CliRunner().invoke(main, [*map(str, arguments), "--json"], catch_exceptions=False)
    return result, [json.loads(line) for line in result.stdout.splitlines()]
