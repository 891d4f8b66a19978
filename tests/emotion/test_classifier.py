import io

import numpy as np
import pytest

from benchmarks.quality.emotion import crops_of
from benchmarks.shared_data import unpacked
from fondly.adapters.onnx_classifier import SHIPPED, OnnxClassifier
from fondly.emotion.stage import read_expressions
from fondly.events.work import Job, PictureReady
from fondly.expressions import strongest
from fondly.faces.stage import find_faces
from fondly.settings import Settings
from fondly.training.emotion.labelled import read_labels
from fondly.vision.detector import load_detector
from fondly.vision.finder import expression_crops, load_finder
from tests.vision.pictures import jpeg, photo


@pytest.fixture(scope="module")
def classifier():
    return OnnxClassifier()


@pytest.fixture(scope="module")
def crops():
    return np.random.default_rng(0).integers(0, 256, (11, 112, 112, 3), np.uint8)


@pytest.mark.parametrize(("name", "expected"), [("astronaut", ["happiness"]), ("coffee", [])])
def test_from_a_photo_to_its_expressions(store, classifier, name, expected):
    store.write("a", io.BytesIO(jpeg(photo(name))))
    ready = PictureReady(job=Job(item="ab", generation=0, attempt=0), ref="a")
    (found,) = find_faces(ready, store=store, finder=load_finder(Settings()))
    (analyzed,) = read_expressions(found, store=store, classifier=classifier)
    assert [strongest(scores) for scores in analyzed.scores] == expected
    assert (analyzed.picture, analyzed.faces_key) == (found.picture, found.faces_key)


def test_scores_sum_to_one_whatever_the_batch(classifier, crops):
    scores = classifier.classify(crops).scores
    np.testing.assert_allclose(scores.sum(axis=1), 1, atol=1e-5)
    np.testing.assert_allclose(classifier.classify(crops[-1:]).scores, scores[-1:], atol=1e-5)
    assert classifier.classify(crops[:0]).scores.shape == (0, 7)
    assert np.isfinite(classifier.classify(crops * 0).scores).all()


def test_a_mirror_or_dim_light_changes_little(classifier):
    (crop,) = expression_crops(photo(), load_detector(Settings()).detect(photo()))
    scores = classifier.classify(np.array([crop, crop[:, ::-1], crop // 3])).scores
    assert np.ptp(scores, axis=0).max() < 0.05


def test_the_shipped_model_is_small_and_reads_real_faces(classifier, data):
    faces = read_labels(unpacked("emotion/ferplus_val"))[::12]
    guesses = classifier.classify(crops_of(faces, load_detector(Settings()))[0]).scores.argmax(axis=1)
    assert (guesses == [face.label for face in faces]).mean() > 0.82
    assert SHIPPED.stat().st_size < 15e6


@pytest.mark.full
def test_the_saved_model_answers_as_onnx_runtime_does(classifier, crops, tmp_path):
    import tensorflow as tf

    from fondly.emotion.saved_model import main

    main([str(tmp_path)], standalone_mode=False)
    served = tf.saved_model.load(str(tmp_path / "1")).signatures["serving_default"](crops=crops)
    np.testing.assert_allclose(served["scores"], classifier.classify(crops).scores, atol=1e-4)
