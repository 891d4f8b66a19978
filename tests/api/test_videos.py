import io

import anyio
import av
import pytest
from fastapi import HTTPException
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from fondly.api.isolation import Isolation
from fondly.api.streams import asked_range
from fondly.catalogue import marks


def test_a_moment_has_a_clip_with_sound(either_home, film):
    _, still = either_home.video(film, 12)
    with av.open(io.BytesIO(either_home.member.get(f"/files/{still}/clip.mp4").content)) as clip:
        assert [stream.codec_context.name for stream in clip.streams] == ["h264", "aac"]
        assert clip.duration / av.time_base == pytest.approx(5, abs=0.2)


def test_the_original_is_served_by_range(either_home, film):
    url = f"/files/{either_home.video(film, 12)[0]}/original"
    part = either_home.member.get(url, headers={"range": "bytes=10-19"})
    assert (part.status_code, part.content, part.headers["content-range"]) == (
        206,
        film[10:20],
        f"bytes 10-19/{len(film)}",
    )
    assert either_home.member.get(url, headers={"range": f"bytes={len(film)}-"}).status_code == 416
    assert either_home.member.get(url).content == film


@given(st.integers(0, 30), st.integers(0, 30), st.integers(1, 20))
def test_a_range_is_the_slice_that_was_asked_for(first, last, size):
    whole = list(range(size))
    assert list(asked_range(f"bytes={first}-{last}", size)) == whole[first : last + 1]
    assert list(asked_range(f"bytes={first}-", size)) == whole[first:]
    assert list(asked_range(f"bytes=-{last + 1}", size)) == whole[-last - 1 :]


def test_saving_a_frame_at_full_size(home, film):
    video, still = home.video(film, 12)
    saved = home.member.post(f"/api/media/{video}/frames", json={"time": 7.5}).json()["id"]
    assert Image.open(io.BytesIO(home.member.get(f"/files/{saved}/original").content)).size == (640, 480)
    highlights = home.member.get(f"/api/media/{video}/highlights").json()
    assert [(each["id"], each["time"]) for each in highlights] == [(still, 1), (saved, 7.5)]


def test_marking_spans_for_training(home, film):
    video, _ = home.video(film, 12)
    url = f"/api/media/{video}/spans"
    assert home.member.post(url, json={"kind": "partying", "start": 5, "end": 2}).status_code == 422
    span = home.member.post(url, json={"kind": "partying", "start": 2, "end": 99}).json()["id"]
    with home.ports.catalogue.read() as db:
        assert marks.spans(db) == [(video, "partying", 2, 12)]
    home.member.delete(f"{url}/{span}")
    assert home.member.get(url).json() == []


def test_a_damaged_video_gets_a_reason(home):
    _, still = home.video(b"no video at all", 12)
    answer = home.member.get(f"/files/{still}/clip.mp4")
    assert answer.status_code == 422
    assert answer.json()["detail"]


@pytest.mark.parametrize("job", ["crash", "hang"])
def test_a_decoder_that_crashes_or_hangs_costs_one_request(ports, job):
    with pytest.raises(HTTPException, match="could not be read"):
        anyio.run(lambda: Isolation(ports.settings).run(f"tests.api.faults:{job}", seconds=1))
