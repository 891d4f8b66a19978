"""The paper's 12 + 12 features, against values worked out by hand."""

import numpy as np
import pytest

from fondly.audio_features import voice_level
from fondly.audio_features.listening import listen
from fondly.measures.tables import GAZE_FEATURES, VOICE_FEATURES, Sound
from fondly.media.video import probe_video
from fondly.video_features import gaze
from fondly.video_features.survey import survey
from tests.video.making import flat, make_video, tone


def voice(samples):
    return dict(zip(VOICE_FEATURES, voice_level.voice_levels(voice_level.peaks(samples)).T, strict=True))


def test_one_click():
    samples = np.zeros(20 * 8000, np.float32)
    samples[round(10.05 * 8000)] = -0.63  # in the first window of second 10
    levels = voice(samples)
    # Seven windows average 0.09: three before the click, in second 9, and four from it on.
    assert levels["A-VAL 100 ms x7"][8:12] == pytest.approx([0, 0.27, 0.36, 0])
    assert levels["R-VAL 100 ms x7"][8:13] == pytest.approx([0, 0.27, 0.09, -0.36, 0])
    assert levels["A-VAL 100 ms x9"][8:12] == pytest.approx([0, 0.28, 0.35, 0])
    assert levels["A-VAL 500 ms x7"][7:13] == pytest.approx([0, 0.09, 0.18, 0.18, 0.18, 0])
    assert levels["A-VAL 500 ms x9"][7:14] == pytest.approx([0, 0.14, 0.14, 0.14, 0.14, 0.07, 0])
    assert levels["A-VAL 1000 ms x7"][6:15] == pytest.approx([0, *[0.09] * 7, 0])
    assert levels["R-VAL 1000 ms x9"][5:17] == pytest.approx([0, 0.07, *[0] * 8, -0.07, 0], abs=1e-7)


def test_a_steady_sound_shorter_than_the_averaging_window():
    table = voice_level.voice_levels(voice_level.peaks(np.full(8000, 0.5, np.float32)))
    assert table.tolist() == [pytest.approx([5, 5, 1, 1, 0.5, 0.5, *[0] * 6])]


def test_sound_above_4_khz_is_not_voice():
    whistle = np.sin(2 * np.pi * 6000 * np.arange(16000) / 16000).astype(np.float32)
    assert np.abs(voice_level.halve_rate(whistle)[20:-20]).max() < 0.01


def test_levels_are_unbroken_across_blocks():
    file = make_video([flat(99)] * 45, rate=1, sound=tone(45, 0.25))
    sound = listen(file, probe_video(file), None)
    assert sound.voice[6:40, 0] == pytest.approx(2.5, rel=0.03)
    assert (Sound.from_bytes(sound.to_bytes()).voice == sound.voice).all()


def test_gaze_by_hand():
    # All pixels moving to another bin differ by 2. 100 and 101 share a bin of 64, 100 and 110 one of 8.
    ticks = [100, 101, 100, 110, 200, 200, 200, 200, 200]
    table = gaze.exact_gaze((gaze.histogram(np.full((4, 4), level, np.uint8)) for level in ticks), seconds=2)
    assert table.tolist() == [[2, 4, 8, 2, 2, 2, *[0] * 6], [*[0] * 6, -2, -4, -8, -2, -2, -2]]
    assert GAZE_FEATURES[4] == "A-DoG 500 ms 64 levels"


def test_gaze_from_key_frames_by_hand():
    dark, half = (gaze.histogram(np.array([[0, level]], np.uint8)) for level in (0, 255))
    table = gaze.estimated_gaze(np.array([0.0, 1.0, 3.0]), [dark, half, half], seconds=3)
    # A difference of 1 in a second is four steps of 1/2, or two of 1/sqrt(2).
    assert table[:, :6] == pytest.approx(np.array([[2, 2, 2, *[2**0.5] * 3], [0] * 6, [0] * 6]))


@pytest.mark.parametrize(
    "times", [np.arange(0, 3, 1 / 60), np.arange(0, 3, 1 / 8), [0, 0.3, 1.5, 1.55, 2, 2.9]]
)
def test_gaze_goes_by_timestamps_not_frame_counts(times):
    file = make_video(
        [flat(48 if seconds < 1.499 else 208) for seconds in times], times=times, container="matroska"
    )
    table = survey(file, probe_video(file), None, exact=True).gaze
    assert table[:3, [0, 3, 6]].tolist() == [[0, 0, 0], [2, 2, 2], [0, 0, -2]]
