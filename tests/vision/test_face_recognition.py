import sys

import numpy as np
import pytest
from PIL import Image

from fondly.adapters.onnx_classifier import OnnxClassifier
from fondly.errors import FondlyError
from fondly.media.photo import Photo
from fondly.settings import Settings
from fondly.vision.embedder import load_embedder
from fondly.vision.finder import load_finder
from fondly.vision.limits import DLIB_THRESHOLD, unit
from tests.vision.pictures import photo


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "face_recognition", None)
    with pytest.raises(FondlyError, match="`face_recognition` extra"):
        load_finder(Settings(face_backend="face_recognition"))


@pytest.mark.full
def test_our_network_gives_dlibs_embeddings_of_the_same_chip():
    from face_recognition.api import face_encoder

    embedder = load_embedder(Settings())
    for name in ("astronaut", "chelsea", "coffee"):
        chip = np.ascontiguousarray(photo(name)[50:200, 150:300])
        np.testing.assert_allclose(
            embedder.embed(chip), face_encoder.compute_face_descriptor(chip), atol=1e-5
        )


@pytest.mark.full
def test_both_back_ends_see_the_same_person(data):
    """They align differently, yet their embeddings may be compared: they share one embedder name."""
    ours, theirs = load_finder(Settings()), load_finder(Settings(face_backend="face_recognition"))
    assert ours.embedder_name == theirs.embedder_name
    for number in (1, 3, 8, 13, 16, 20):
        image = Image.open(data / "faces" / "deepface" / f"img{number}.jpg").convert("RGB")
        picture = Photo(np.asarray(image), *image.size, True, "JPEG")
        a, b = ours.find(picture), theirs.find(picture)
        assert np.linalg.norm(unit(a.embeddings[0]) - unit(b.embeddings[0])) < DLIB_THRESHOLD / 2
        scores = OnnxClassifier().classify(np.array([a.crops[0], b.crops[0]])).scores
        assert np.ptp(scores, axis=0).max() < 0.3
