"""Faces found in the labelled photos, in close-ups and crowds made from them, and in a photo of dogs."""

import csv
import io
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree

import cv2
import numpy as np
from PIL import Image

from benchmarks.quality.intervals import wilson
from benchmarks.shared_data import DATA, models_folder, unpacked
from fondly.faces.stage import DECODED
from fondly.media.photo import open_photo
from fondly.vision.detector import Detector
from fondly.vision.yunet_source import from_wheel, load_network

FACES = DATA / "faces"


class Case(NamedTuple):
    pixels: np.ndarray
    centres: np.ndarray  # a point inside each labelled face


def _opened(file, centres) -> Case:
    with file:
        photo = open_photo(file, DECODED)
    return Case(photo.pixels, np.reshape(centres, (-1, 2)) * photo.pixels.shape[1] / photo.width)


def boxed_photos() -> Iterator[tuple[np.ndarray, np.ndarray]]:
    for listing in sorted((FACES / "dlib_boxes").glob("*.xml")):
        for image in ElementTree.parse(listing).iter("image"):
            boxes = [
                [int(box.get(k)) for k in ("left", "top", "width", "height")] for box in image.iter("box")
            ]
            yield np.asarray(Image.open(listing.parent / image.get("file")).convert("RGB")), np.array(boxes)


def labelled() -> Iterator[Case]:
    for pixels, boxes in boxed_photos():
        yield Case(pixels, boxes[:, :2] + boxes[:, 2:] / 2)
    noses = {}
    with (FACES / "compreface_groups" / "noses.csv").open() as file:
        for row in csv.DictReader(file):
            points = noses.setdefault(row["file"].replace("../formats/", "../files/"), [])
            if row["nose_x"]:
                points.append((float(row["nose_x"]), float(row["nose_y"])))
    for name, points in noses.items():
        yield _opened((FACES / "compreface_groups" / name).open("rb"), points)


def _portraits(count: int) -> list[np.ndarray]:
    paths = sorted(unpacked("faces/lfw_grey_crops").glob("*.jpg"))
    return [np.asarray(Image.open(path).convert("RGB")) for path in paths[:: len(paths) // count][:count]]


def close_ups() -> Iterator[Case]:
    """The face is the whole frame."""
    for portrait in _portraits(60):
        yield Case(cv2.resize(portrait, (1400, 1400), interpolation=cv2.INTER_CUBIC), np.array([[700, 700]]))


def crowd(side: int, copies: int) -> Case:
    """The boxed faces with their surroundings, each `side` pixels wide, in rows on a 12-megapixel JPEG."""
    heads = [
        np.asarray(Image.fromarray(pixels).resize((2 * side, 2 * side), box=box))
        for pixels, boxes in boxed_photos()
        for x, y, w, h in boxes
        if min(box := (x - w / 2, y - h / 2, x + 1.5 * w, y + 1.5 * h)) >= 0
        and box[2] <= pixels.shape[1]
        and box[3] <= pixels.shape[0]
    ] * copies
    canvas, centres = np.full((3024, 4032, 3), 110, np.uint8), []
    for index, head in enumerate(heads):
        top, left = (400 + 2 * side * place for place in divmod(index, 20))
        canvas[top : top + 2 * side, left : left + 2 * side] = head
        centres.append((left + side, top + side))
    file = io.BytesIO()
    Image.fromarray(canvas).save(file, "JPEG", quality=90)
    return _opened(file, centres)


def count(detector: Detector, cases) -> tuple[int, int, int]:
    """Labelled faces found, labelled faces, and other faces reported."""
    found = total = others = 0
    for pixels, centres in cases:
        boxes = [face.box for face in detector.detect(pixels)]
        for centre in centres:
            around = [i for i, b in enumerate(boxes) if (abs(centre - b[:2] - b[2:] / 2) <= b[2:] / 2).all()]
            if around:
                boxes.pop(around[-1])
                found += 1
        total, others = total + len(centres), others + len(boxes)
    return found, total, others


def dogs() -> Iterator[Case]:
    """One photo of dogs, at five sizes and mirrored."""
    pixels = np.asarray(Image.open(FACES / "dlib_boxes" / "dogs.jpg").convert("RGB"))
    for scale in (0.3, 0.5, 0.75, 1, 2):
        resized = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        yield from (
            Case(np.ascontiguousarray(side), np.empty((0, 2))) for side in (resized, resized[:, ::-1])
        )


def main() -> None:
    sets = {
        "labelled photos": list(labelled()),
        "close-ups (composed)": list(close_ups()),
        "40 px faces in 12 MP (composed)": [crowd(40, 1)],
        "a crowd of 60 px faces (composed)": [crowd(60, 5)],
    }
    for detector in (Detector(load_network(models_folder())), Detector(from_wheel(models_folder()))):
        print(detector.name)
        for name, cases in sets.items():
            found, total, others = count(detector, cases)
            print(f"  {name}: {found} of {total}, {wilson(found, total):.1%}; {others} unlabelled")
        print(f"  dogs taken for people, in 10 versions of one photo: {count(detector, dogs())[2]}")


if __name__ == "__main__":
    main()
