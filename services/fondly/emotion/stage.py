"""The emotion stage: seven scores for each face that the faces stage cropped."""

import io

import numpy as np

from fondly.events.work import FacesFound, PictureAnalyzed, Work
from fondly.ports.classifier import Classifier
from fondly.ports.store import Store

NO_FACES = "none"  # in place of a model's name, when there was nothing to ask one


def read_expressions(event: FacesFound, *, store: Store, classifier: Classifier) -> list[Work]:
    scores, model = [], NO_FACES
    if event.faces_key:
        reading = classifier.classify(np.load(io.BytesIO(store.get(event.faces_key)))["crops"])
        scores, model = reading.scores.tolist(), reading.model
    return [
        PictureAnalyzed(
            job=event.job,
            picture=event.picture,
            faces_key=event.faces_key,
            scores=tuple(map(tuple, scores)),
            classifier=model,
        )
    ]
