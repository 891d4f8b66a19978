"""How well a classifier's scores agree with the labels."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from fondly.expressions import EMOTIONS

BINS = 10  # of confidence, for the calibration error


def mean_recall(guesses: NDArray[np.intp], labels: NDArray[np.intp]) -> float:
    """Over the expressions that occur."""
    return float(np.mean([(guesses[labels == label] == label).mean() for label in np.unique(labels)]))


def calibration_error(scores: NDArray[np.float32], labels: NDArray[np.intp]) -> float:
    """The mean gap between the top score and how often such a score is right."""
    confidence = scores.max(axis=1)
    gaps = confidence - (scores.argmax(axis=1) == labels)
    return float(
        np.abs(np.bincount(np.minimum(confidence * BINS, BINS - 1).astype(int), gaps)).sum() / len(gaps)
    )


def figures(scores: NDArray[np.float32], labels: NDArray[np.intp]) -> dict[str, Any]:
    guesses, classes = scores.argmax(axis=1), range(len(EMOTIONS))
    columns = precision_recall_fscore_support(labels, guesses, labels=classes, zero_division=0)
    return {
        "faces": len(labels),
        "accuracy": float((guesses == labels).mean()),
        "mean_recall": mean_recall(guesses, labels),
        "calibration_error": calibration_error(scores, labels),
        "classes": {
            name: {"precision": float(p), "recall": float(r), "f1": float(f), "faces": int(n)}
            for name, p, r, f, n in zip(EMOTIONS, *columns, strict=True)
        },
        "confusion": confusion_matrix(labels, guesses, labels=classes).tolist(),  # a row for each true label
    }


def table(result: dict[str, Any]) -> list[str]:
    """Each expression's figures, then what its faces were taken for."""
    lines = [f"{'':10}precision recall    F1 faces  " + "".join(f"{name[:3]:>6}" for name in EMOTIONS)]
    for (name, c), row in zip(result["classes"].items(), result["confusion"], strict=True):
        counts = "".join(f"{count:6}" for count in row)
        lines.append(
            f"{name:10}{c['precision']:9.1%}{c['recall']:7.1%}{c['f1']:6.2f}{c['faces']:6}  {counts}"
        )
    return lines
