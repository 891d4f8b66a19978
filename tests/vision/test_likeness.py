import cv2
import numpy as np
import pytest

from fondly.vision.likeness import NEAR_DUPLICATE, copy_keys, distances, fingerprint, is_copy
from tests.vision.pictures import noisy, photo, recompressed, resized, turned

PHOTOS = ["astronaut", "coffee", "chelsea", "rocket", "camera"]


@pytest.mark.parametrize("name", PHOTOS)
@pytest.mark.parametrize("turns", range(4))
def test_a_messengers_copy_is_found_however_it_is_turned(name, turns):
    original = resized(photo(name), 3)
    copy = np.rot90(recompressed(resized(original, 0.55)), turns)[:, :: -1 if turns == 3 else 1]
    first, second = fingerprint(original), fingerprint(np.ascontiguousarray(copy))
    assert is_copy(first, second)
    assert set(copy_keys(first)) & set(copy_keys(second))


@pytest.mark.parametrize("name", PHOTOS)
def test_a_burst_is_near_but_no_copy(name):
    shot = photo(name)
    burst = [shot[:-20, :-20], shot[4:-16, 3:-17], shot[20:, 20:], turned(shot, 3, 1.04), shot // 3 * 2]
    prints = [fingerprint(np.ascontiguousarray(frame)) for frame in burst]
    assert distances(prints)[0].max() <= NEAR_DUPLICATE
    assert not any(is_copy(prints[0], other) for other in prints[1:])


def test_a_changed_expression_on_a_tripod_is_no_copy():
    later = photo().copy()
    later[135:160, 200:250] = cv2.blur(later[110:135, 200:250], (9, 9))
    assert not is_copy(fingerprint(photo()), fingerprint(later))


def test_other_pictures_are_far_and_share_no_key():
    prints = [fingerprint(photo(name)) for name in PHOTOS]
    apart = distances(prints)
    np.testing.assert_array_equal(apart, apart.T)
    np.testing.assert_array_equal(apart <= NEAR_DUPLICATE, np.eye(len(PHOTOS)))
    keys = [key for one in prints for key in copy_keys(one)]
    assert len(set(keys)) == len(keys)


def test_a_black_and_white_edit_is_no_copy():
    grey = cv2.cvtColor(photo(), cv2.COLOR_RGB2GRAY)
    assert not is_copy(fingerprint(photo()), fingerprint(np.dstack([grey] * 3)))


def test_blank_pictures_are_never_copies():
    blank = fingerprint(noisy(np.full((300, 400, 3), 8), 2))
    assert not is_copy(blank, blank)
    assert copy_keys(blank) == []


def test_no_pictures():
    assert distances([]).shape == (0, 0)
