from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from fondly.video_features import survey
from tests.scoring.filming import BLACK, BLURRED, CAT, CUP, DARK, SIZE, SMILE, film, run

DECOYS = [(BLACK, 3), (BLURRED, 4), (CUP, 4), (SMILE, 3), (DARK, 4), (CAT, 3), (BLACK, 2), (SMILE, 3)]


def shot_at(seconds, shots=DECOYS):
    return shots[np.searchsorted(np.cumsum([length for _, length in shots]), seconds, "right")][0]


@pytest.mark.parametrize(
    ("whole", "key_frames"), [(300, "8"), (0, "4"), (0, "999")], ids=["whole", "keys", "one key"]
)
def test_the_smile_is_found_among_decoys_and_nothing_twice(tmp_path, monkeypatch, whole, key_frames):
    monkeypatch.setattr(survey, "WHOLE_MEGAPIXELS", whole)
    video = film(tmp_path / "a.mp4", *DECOYS, g=key_frames, sc_threshold="0")
    result, stills = run("highlights", video, "--out", tmp_path, "--count", 6)
    assert sorted(id(shot_at(still["time"])) for still in stills) == sorted(map(id, (SMILE, CUP, CAT)))
    assert shot_at(max(stills, key=lambda still: still["score"])["time"]) is SMILE
    assert "3 of the 6" in result.stderr
    assert "no sound" in result.stderr
    for still in stills:
        assert np.abs(np.asarray(Image.open(still["file"]), int) - shot_at(still["time"])).mean() < 6


def test_fields_files_and_no_library(tmp_path, monkeypatch):
    monkeypatch.setenv("FONDLY_LIBRARY", str(tmp_path / "library"))
    videos = [film(tmp_path / folder / "100% é#.mp4", (SMILE, 0.25)) for folder in "ab"]
    (tmp_path / "empty.mov").touch()
    result, stills = run(
        "highlights", tmp_path / "empty.mov", *videos, tmp_path / "gone.mp4", "--out", tmp_path / "out"
    )
    assert result.exit_code == 1
    assert "empty.mov: The file is empty" in result.stderr
    assert "gone.mp4: The file can't be read" in result.stderr
    assert [still["video"] for still in stills] == list(map(str, videos))
    assert set(stills[0]) == {"video", "time", "file", "score", "partying", "interest", "reasons"}
    assert all(still["reasons"] and Image.open(still["file"]).size == SIZE for still in stills)
    assert sorted(path.suffix for path in (tmp_path / "out").iterdir()) == [".jpg", ".jpg", ".png", ".png"]
    assert not (tmp_path / "library").exists()


@pytest.mark.parametrize(
    ("shots", "expected"),
    [([(BLACK, 6)], []), ([(BLACK, 5), (CUP, 0.5)], [CUP]), ([(BLACK, 2), (BLURRED, 20)], [BLURRED])],
    ids=["lens cap", "black first", "all blurred"],
)
def test_never_a_black_pick_but_otherwise_always_one(tmp_path, shots, expected):
    result, stills = run("highlights", film(tmp_path / "a.mp4", *shots), "--out", tmp_path)
    assert result.exit_code == 0
    assert [id(shot_at(still["time"], shots)) for still in stills] == list(map(id, expected))


def test_the_paper_s_method_follows_loudness_and_its_threshold(tmp_path):
    noise = np.random.default_rng(0).normal(size=24 * 16000) * np.repeat(
        [0.005, 0.2, 0.005], np.array([12, 4, 8]) * 16000
    )
    video = film(tmp_path / "a.mp4", (CUP, 24), sound=noise)
    _, stills = run("highlights", video, "--out", tmp_path, "--method", "paper", "--threshold", 0.75)
    assert {13, 14} <= {int(still["time"]) for still in stills} <= set(range(11, 17))
    assert all(s["score"] == pytest.approx((s["partying"] + s["interest"]) / 2, abs=1e-3) for s in stills)
    assert run("highlights", video, "--out", tmp_path, "--method", "paper", "--threshold", 1)[1] == []


def test_every_odd_real_video_gets_an_upright_still(data, tmp_path):
    videos = sorted((data / "video" / "oddities").iterdir())
    result, stills = run("highlights", *videos, "--out", tmp_path, "--count", 1)
    assert (result.exit_code, len(stills)) == (0, len(videos))
    pictures = {Path(still["video"]).name: Image.open(still["file"]) for still in stills}
    assert pictures["dolbyVision-hdr.MOV"].size == (720, 1280)
    assert pictures["h265_with_metadata_track.mp4"].size == (1080, 1920)
    chart = np.asarray(pictures["hlg10-color-test.mp4"].convert("HSV"))
    assert np.percentile(chart[..., 1], 90) > 180, "read as SDR, the colour chart is washed out"


@pytest.mark.parametrize("whole", [300, 0])
def test_a_recording_that_was_cut_off_gives_stills_from_what_is_left(tmp_path, monkeypatch, whole):
    monkeypatch.setattr(survey, "WHOLE_MEGAPIXELS", whole)
    video = film(tmp_path / "a.mkv", (SMILE, 3), (CUP, 80), container="matroska", g="8")
    video.write_bytes(video.read_bytes()[: video.stat().st_size // 8])
    result, stills = run("highlights", video, "--out", tmp_path, "--count", 2)
    assert (result.exit_code, [still["time"] < 3 for still in stills]) == (0, [True, False])
