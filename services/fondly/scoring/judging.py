"""One frame judged as the diary judges a photo, except that nobody is recognised yet."""

from typing import NamedTuple

from fondly.media.video_display import Pixels
from fondly.ports.classifier import Classifier
from fondly.ranking.merit import Merit, Subject, merit
from fondly.vision import likeness, quality
from fondly.vision.detector import Detector
from fondly.vision.face_quality import describe
from fondly.vision.finder import expression_crops
from fondly.vision.scaling import grey_of, shrunk

JUDGED_SIDE, CELLS = 960, 32  # pixels
MOST_SUBJECTS = 8  # the largest faces; a crowd behind them changes nothing but the time taken


class Verdict(NamedTuple):
    merit: Merit
    fingerprint: str
    faces: int
    cells: Pixels  # a tiny grey thumbnail


class Judge(NamedTuple):
    detector: Detector
    classifier: Classifier

    def __call__(self, pixels: Pixels) -> Verdict:
        size = pixels.shape[1], pixels.shape[0]
        found = self.detector.detect(pixels)[:MOST_SUBJECTS]
        crops = expression_crops(pixels, found)
        scores = self.classifier.classify(crops).scores.tolist() if found else []
        subjects = [
            Subject(describe(pixels, face, size), row) for face, row in zip(found, scores, strict=True)
        ]
        looks = quality.measure(pixels, faces=list(crops))
        cells = shrunk(grey_of(pixels), CELLS)
        return Verdict(merit(looks, size, subjects), likeness.fingerprint(pixels), len(subjects), cells)
