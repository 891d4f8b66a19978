import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.quality import detection
from fondly.errors import BadFile
from fondly.vision import detector as detector_module
from fondly.vision.alignment import EXPRESSION_CROP, similarity
from tests.vision.pictures import HEAD, NOSE, noisy, photo, resized, turned


def test_finds_the_face_and_its_nose(detector):
    (face,) = detector.detect(photo())
    assert np.abs(face.points[2] - NOSE).max() < 8
    assert face.points[0, 0] < face.points[1, 0]


def test_a_glance_agrees(detector):
    (face,) = detector.glance(resized(photo(), 2))
    assert np.abs(face.points[2] / 2 - NOSE).max() < 10


def test_finds_a_face_that_fills_the_frame(detector):
    (face,) = detector.detect(resized(photo()[65:175, 175:275], 14))
    assert face.box[2] > 1000


def test_finds_forty_small_faces(detector):
    picture = np.full((1000, 2000, 3), 120, np.uint8)
    crowd = np.tile(resized(photo()[HEAD], 0.25), (4, 10, 1))
    picture[300 : 300 + crowd.shape[0], 500 : 500 + crowd.shape[1]] = crowd
    assert len(detector.detect(picture)) == 40


@pytest.mark.parametrize("degrees", [-50, 50])
def test_finds_a_tilted_head(detector, degrees):
    picture = turned(np.pad(photo()[HEAD], ((90, 90), (90, 90), (0, 0))), degrees)
    assert len(detector.detect(picture)) == 1


@pytest.mark.parametrize("name", ["chelsea", "coffee", "rocket"])
def test_a_cat_or_a_thing_is_nobody(detector, name):
    assert detector.detect(photo(name)) == []


@pytest.mark.parametrize("shape", [(1, 1), (1, 3000), (3000, 2), (31, 33)])
def test_any_shape_is_taken(detector, shape):
    assert detector.detect(noisy(np.full((*shape, 3), 128), 30)) == []


def test_too_many_faces_are_refused(detector, monkeypatch):
    monkeypatch.setattr(detector_module, "MOST_FACES", 3)
    with pytest.raises(BadFile, match="more than 3 faces") as refusal:
        detector.detect(np.tile(photo()[HEAD], (2, 2, 1)))
    assert refusal.value.code == "too_large"


def test_finds_the_labelled_faces(detector, data):
    found, total, others = detection.count(detector, detection.labelled())
    assert found / total >= 0.97
    assert others <= 2


def test_no_dog_is_a_person(detector, data):
    assert detection.count(detector, detection.dogs()) == (0, 0, 0)


@given(st.floats(-3, 3), st.floats(0.05, 20), st.floats(-2000, 2000), st.floats(-2000, 2000))
def test_alignment_undoes_any_turn_scale_and_shift(angle, scale, x, y):
    target = np.array(EXPRESSION_CROP.points)
    moved = scale * target @ [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]] + (x, y)
    matrix = similarity(moved, target)
    np.testing.assert_allclose(moved @ matrix[:, :2].T + matrix[:, 2], target, atol=1e-5)
