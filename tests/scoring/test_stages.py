import io
import json

import numpy as np
import pytest
from PIL import Image

from fondly import keys
from fondly.audio_features.stage import measure_sound
from fondly.catalogue import marks
from fondly.events.work import Job, VideoReady
from fondly.measures.tables import Sight, Sound, sight_key, sound_key
from fondly.ranking.merit import Merit
from fondly.scoring import estimators
from fondly.scoring.choosing import keepable, people_moved
from fondly.scoring.judging import Verdict
from fondly.scoring.looking import Candidate
from fondly.scoring.shortlist import natural_count
from fondly.scoring.stage import cut_stills
from fondly.scoring.timeline import interest_weight
from fondly.video_features.stage import measure_sight
from fondly.wiring import Ports
from tests.scoring.filming import BLACK, CAT, CUP, SIZE, SMILE, film, run
from tests.video.making import tone

VIDEO = "ab" * 16


def through_the_stages(path, store):
    ports, event = Ports(), VideoReady(job=Job(item=VIDEO, generation=1, attempt=1), ref=path.as_uri())
    for stage in (measure_sound, measure_sight):
        (event,) = stage(event, store=store, settings=ports.settings)
    (result,) = cut_stills(event, store=store, settings=ports.settings, classifier=ports.classifier)
    return result


def test_a_video_becomes_stills_and_a_timeline_the_same_each_time(tmp_path, store):
    video = film(tmp_path / "a.mp4", (CUP, 4), (SMILE, 3), sound=tone(5))
    result = through_the_stages(video, store)
    (still,) = result.stills
    assert (still.seconds >= 4, still.key, result.remark) == (True, keys.still(VIDEO, still.seconds), None)
    assert Image.open(io.BytesIO(store.get(still.key))).size == SIZE
    timeline = json.loads(store.get(keys.timeline(VIDEO)))
    assert {name: len(values) for name, values in timeline.items()} == {
        "partying": 7,
        "interest": 7,
        "score": 7,
    }
    assert result.model.startswith("laughter-")
    assert through_the_stages(video, store) == result


def test_nothing_found_is_a_result(tmp_path, store):
    result = through_the_stages(film(tmp_path / "a.mp4", (BLACK, 2)), store)
    assert (result.stills, "black" in result.remark) == ((), True)


def test_the_count_grows_gently():
    assert [natural_count(seconds) for seconds in (0.04, 10, 60, 1200, 4 * 3600)] == [1, 1, 3, 15, 54]


def test_stillness_counts_for_more_when_the_camera_moves():
    weights = interest_weight(np.repeat(np.float32([1, 0]), 100))
    assert weights[[0, -1]] == pytest.approx([0.1, 0.3])


def test_on_a_tripod_people_who_moved_are_no_repeat_but_a_pan_is():
    room = np.random.default_rng(0).integers(0, 150, (18, 32), np.uint8)
    visited = room.copy()
    visited[4:, 20:26] = 250
    first, *others = (
        Verdict(None, "", 1, cells) for cells in (room, visited, room + 2, np.roll(room, 1, axis=1))
    )
    assert [people_moved(first, other) for other in others] == [True, False, False]


@pytest.mark.parametrize(
    ("sharpness", "kept"), [([0.9, 0.8, 0.33, 0.1], 2), ([0.33, 0.3, 0.28, 0.18], 3), ([0.1, 0.05], 0)]
)
def test_blur_is_relative_only_in_footage_that_is_soft_throughout(sharpness, kept):
    merits = [Merit(0.5, "blurred" if sharp < 0.35 else None, (), {"sharp": sharp}) for sharp in sharpness]
    candidates = [Candidate(0, 0, Verdict(merit, "", 0, None), None) for merit in merits]
    assert keepable(candidates) == candidates[:kept]


def test_a_household_trains_adopts_and_goes_back(tmp_path, monkeypatch):
    """This household's parties are its quiet spells, which the shipped forest gets backwards."""
    monkeypatch.setenv("FONDLY_LIBRARY", str(tmp_path / "library"))
    sound = np.concatenate([tone(14, 0.01), tone(16, 0.6)])
    video = film(tmp_path / "tea party.mp4", (CAT, 30), sound=sound)
    (labels := tmp_path / "labels.csv").write_text("video,label,start,end\ntea party.mp4,partying,0,0:14\n")

    def best_time():
        return run("highlights", video, "--out", tmp_path, "--method", "paper", "--count", 1)[1][0]["time"]

    result, (report,) = run("train", "moments", labels)
    assert (report["label"], report["marked"], report["others"]) == ("partying", 14, 16)
    assert report["f_measure"] > 0.85 > 0.5 > report["f_measure_shipped"]
    assert "interested: not trained" in result.stderr
    assert best_time() > 13
    run("train", "moments", labels, "--adopt")
    assert best_time() < 14
    assert "partying-household" in through_the_stages(video, Ports().store).model
    run("train", "moments", "--go-back")
    assert not estimators.load_estimators(Ports().store).partying.adopted


def test_a_span_past_the_end_names_the_usual_cause(tmp_path):
    film(tmp_path / "a.mp4", (CAT, 1))
    (tmp_path / "labels.csv").write_text("video,label,start,end\na.mp4,partying,00:00:00,00:01:00\n")
    result, _ = run("train", "moments", tmp_path / "labels.csv")
    assert (result.exit_code, "line 2" in result.stderr, "spreadsheet" in result.stderr) == (1, True, True)


def test_training_on_spans_marked_in_the_library_decodes_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("FONDLY_LIBRARY", str(tmp_path / "library"))
    assert "No spans are marked" in run("train", "moments")[0].stderr
    ports, gaze = Ports(), np.repeat(np.float32([0.1, 3]), [12, 18])[:, None] * np.ones(12, np.float32)
    ports.store.put(sound_key(VIDEO), Sound(0 * gaze, 0 * gaze[:, 0], "", "no sound").to_bytes())
    ports.store.put(sight_key(VIDEO), Sight(gaze, False, *[np.zeros(0)] * 7).to_bytes())
    monkeypatch.setattr(
        marks, "spans", lambda db: [(VIDEO, "interested", 0, 12), ("cd" * 16, "partying", 0, 9)]
    )
    _, (report,) = run("train", "moments")
    assert (report["label"], report["marked"], report["others"], report["f_measure"]) == (
        "interested",
        12,
        18,
        1,
    )
