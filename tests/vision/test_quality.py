import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fondly.vision import face_quality, quality
from tests.vision import pictures
from tests.vision.pictures import HEAD, noisy, photo, shaken, turned

PHOTOS = ["astronaut", "coffee", "chelsea", "rocket", "camera"]
FACE = np.array([178, 66, 92, 110], np.float32)


@pytest.mark.parametrize("name", PHOTOS)
def test_a_good_photo_has_no_flaw(name):
    measured = quality.measure(photo(name), has_camera=False)
    assert min(measured.model_dump(exclude={"detail"}).values()) > 0.5, measured
    assert measured.detail > 0.25


@pytest.mark.parametrize("name", PHOTOS)
def test_blur_and_shake_in_any_direction_are_seen_through_noise(name):
    spoilt = [
        cv2.GaussianBlur(photo(name), (0, 0), 2),
        *(shaken(photo(name), 15, a) for a in (0, 25, 90, 135)),
    ]
    *others, best = sorted(quality.sharpness(noisy(picture, 1.5)) for picture in spoilt)
    assert max(others) < 0.35
    assert best < 0.6 * quality.sharpness(photo(name))  # shake along a picture's own lines leaves them crisp


def test_a_sharp_face_on_a_soft_background_is_sharp():
    portrait = cv2.GaussianBlur(photo(), (0, 0), 5)
    portrait[HEAD] = photo()[HEAD]
    assert face_quality.sharpness(portrait, FACE) > 0.6
    assert quality.sharpness(portrait) > 0.5


def test_a_soft_face_on_a_sharp_background_is_blurred():
    picture = photo().copy()
    picture[HEAD] = cv2.GaussianBlur(picture, (0, 0), 2.5)[HEAD]
    assert face_quality.sharpness(picture, FACE) < 0.35


def test_dark_and_washed_out_frames():
    assert quality.exposure(photo() // 8) < 0.25
    assert quality.exposure(photo() // 5 + 204) < 0.25


def test_a_lit_face_redeems_a_dark_room():
    room = photo() // 12
    assert quality.measure(room, faces=[photo()[HEAD]]).exposure > 0.5
    assert quality.measure(photo(), faces=[room[HEAD]]).exposure == quality.measure(photo()).exposure


def test_a_wall_has_no_detail():
    wall = np.broadcast_to(np.linspace(90, 170, 640)[None, :, None], (480, 640, 3))
    assert quality.detail(noisy(wall, 6)) < 0.1


def test_a_tilted_horizon():
    sea = np.full((480, 640, 3), 200, np.uint8)
    sea[260:] = 70
    assert quality.level(noisy(sea, 3)) == 1
    assert quality.level(noisy(turned(sea, 12, 1.4), 3)) < 0.2


@pytest.mark.parametrize(
    ("make", "has_camera"),
    [
        pytest.param(pictures.chat, False, id="chat"),
        pytest.param(
            lambda: pictures.recompressed(pictures.chat((20, 20, 24), "white")), False, id="dark chat"
        ),
        pytest.param(lambda: pictures.receipt(0), True, id="receipt"),
        pytest.param(lambda: pictures.receipt(4), True, id="askew receipt"),
        pytest.param(lambda: pictures.meme("astronaut"), False, id="meme"),
        pytest.param(lambda: pictures.meme("chelsea"), False, id="cat meme"),
        pytest.param(pictures.banner_meme, False, id="banner meme"),
    ],
)
def test_screenshots_receipts_and_memes_are_told_apart(make, has_camera):
    assert quality.measure(make(), has_camera=has_camera).photographic < 0.5


def test_black_bars_make_no_screenshot():
    assert quality.measure(np.pad(photo(), ((0, 0), (250, 250), (0, 0))), has_camera=False).photographic > 0.5


def test_frontal_and_profile():
    points = np.array([(30, 40), (70, 40), (50, 62), (35, 82), (65, 82)], np.float32)
    assert face_quality.frontal(points) == pytest.approx(1)
    assert face_quality.frontal(points @ np.float32([[0.8, 0.6], [-0.6, 0.8]])) == pytest.approx(1)
    points[2, 0] += 20
    assert face_quality.frontal(points) < 0.1


def test_a_head_cut_in_half():
    assert face_quality.whole(np.float32([100, 100, 50, 60]), 400, 300) == 1
    assert face_quality.whole(np.float32([-25, 100, 50, 60]), 400, 300) == pytest.approx(0.5)


@given(
    st.integers(1, 70),
    st.sampled_from([1, 2, 17, 19, 64, 900]),
    st.integers(0, 255),
    st.sampled_from([0, 40]),
)
def test_every_figure_is_in_range_for_any_picture(rows, columns, grey, noise):
    measured = quality.measure(noisy(np.full((rows, columns, 3), grey), noise), has_camera=False)
    assert all(0 <= value <= 1 for value in measured.model_dump().values())
