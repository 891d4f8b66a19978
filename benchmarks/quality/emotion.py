"""The emotion CNN on FER+, through the product's decoder, detector and alignment.

With FONDLY_EMOTION_MODEL set, it measures that model. A folder of labelled faces may be given instead.
"""

import sys
import time
from pathlib import Path

import numpy as np

from benchmarks.quality.intervals import bootstrap, wilson
from benchmarks.shared_data import models_folder, unpacked
from fondly.adapters.onnx_classifier import load_onnx_classifier
from fondly.faces.stage import DECODED
from fondly.media.photo import open_photo
from fondly.settings import Settings
from fondly.training.emotion.figures import calibration_error, figures, mean_recall, table
from fondly.training.emotion.labelled import Labelled, read_labels
from fondly.vision.alignment import EXPRESSION_CROP
from fondly.vision.detector import Detector, load_detector
from fondly.vision.finder import expression_crops
from fondly.vision.yunet import Detection


def crops_of(faces: list[Labelled], detector: Detector) -> tuple[np.ndarray, np.ndarray]:
    """Each picture's largest face, and whether one was found. If not, the picture is taken as it is framed."""
    crops, found = [], []
    for face in faces:
        with face.path.open("rb") as file:
            rgb = open_photo(file, DECODED).pixels
        detections = detector.detect(rgb)[:1]
        framed = Detection(np.zeros(4), 0, np.array(EXPRESSION_CROP.at(len(rgb)).points))
        crops.append(expression_crops(rgb, detections or [framed])[0])
        found.append(bool(detections))
    return np.array(crops), np.array(found)


def main(folder: Path) -> None:
    settings = Settings(models=models_folder())
    faces = read_labels(folder)
    labels = np.array([face.label for face in faces])
    crops, found = crops_of(faces, load_detector(settings))
    classifier, start = load_onnx_classifier(settings), time.process_time()
    scores, model = classifier.classify(crops)
    milliseconds = 1000 * (time.process_time() - start) / len(crops)
    guesses = scores.argmax(axis=1)
    right = guesses == labels
    print(f"{model} on {len(faces):,} faces of {folder.name}, {milliseconds:.1f} ms each")
    print(f"  accuracy: {wilson(right.sum(), len(right)):.1%}")
    print(f"  mean class recall: {bootstrap(mean_recall, guesses, labels):.1%}")
    print(f"  calibration error: {bootstrap(calibration_error, scores, labels):.1%}")
    print(f"  found by the detector: {wilson(found.sum(), len(found)):.1%}")
    print(f"  accuracy on those: {wilson(right[found].sum(), found.sum()):.1%}")
    print("\n".join(table(figures(scores, labels))))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else unpacked("emotion/ferplus_test"))
