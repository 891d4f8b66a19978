import io
import socket

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fondly.errors import BadFile
from fondly.media import video
from fondly.media.frames import frame_jpeg
from fondly.media.video import probe_video
from tests.video.making import counting, flat, make_video, tone


def refusal(file):
    with pytest.raises(BadFile) as caught:
        probe_video(file)
    return caught.value


@pytest.mark.parametrize(
    ("container", "codec"),
    [("mp4", "libx264"), ("matroska", "libx264"), ("mpegts", "libx264"), ("avi", "mpeg4"), ("asf", "wmv2")],
)
def test_size_and_length(container, codec):
    facts = probe_video(make_video(counting(30), container=container, codec=codec))
    assert (facts.width, facts.height, facts.seconds) == (64, 48, 3)
    assert facts.duration == pytest.approx(3, abs=0.11)


def test_a_browser_recording_that_states_no_length():
    def live(stream):
        stream.container.container_options["live"] = "1"

    file = make_video(counting(30), container="matroska", prepare=live)
    assert av.open(file).duration is None
    assert probe_video(file).duration == pytest.approx(3, abs=0.11)


def test_tags_of_container_and_streams():
    def tag(stream):
        stream.container.metadata["creation_time"] = "2020-01-30T18:51:00Z"
        stream.metadata["handler_name"] = "GoPro AVC"

    tags = probe_video(make_video(counting(2), prepare=tag)).tags
    assert tags["creation_time"].startswith("2020-01-30T18:51:00")
    assert tags["handler_name"] == "GoPro AVC"


def test_what_is_not_a_whole_video_is_refused_with_its_cause():
    whole = make_video(counting(30)).getvalue()
    assert refusal(io.BytesIO()).code == "empty"
    assert refusal(io.BytesIO(b"Dear diary\n" * 100)).code == "unsupported"
    assert refusal(io.BytesIO(whole[: len(whole) // 2])).code == "damaged"


def test_sound_alone_is_not_a_video():
    out = io.BytesIO()
    with av.open(out, "w", "mp4") as song:
        track = song.add_stream("aac", 16000, layout="mono")
        samples = av.AudioFrame.from_ndarray(np.float32(tone(1))[None], "fltp", "mono")
        samples.sample_rate = 16000
        song.mux(track.encode(samples) + track.encode(None))
    assert "no moving picture" in refusal(out).reason


def test_limits():
    day_long = make_video(counting(14), times=[hour * 3600 for hour in range(14)], container="matroska")
    assert (refusal(day_long).code, "the limit is 12" in refusal(day_long).reason) == ("too_large", True)
    huge = b"YUV4MPEG2 W8000 H6000 F25:1 Ip A1:1 C420jpeg\nFRAME\n" + bytes(1000)
    assert "8000 x 6000" in refusal(io.BytesIO(huge)).reason
    assert video.MAX_PIXELS >= 8192 * 4320


def test_a_playlist_or_script_is_not_followed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.ts").write_bytes(make_video([flat(99)] * 5, container="mpegts").getvalue())
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/other.ts"
        playlist = "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{}\n#EXT-X-ENDLIST\n"
        texts = {"a.ffconcat": "ffconcat version 1.0\nfile other.ts\n"}
        texts |= {"b.m3u8": playlist.format("other.ts"), "c.m3u8": playlist.format(address)}
        for name, text in texts.items():
            (tmp_path / name).write_text(text)
            with (tmp_path / name).open("rb") as file:
                assert refusal(file).code == "unsupported"
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    with (tmp_path / "a.ffconcat").open("rb") as file:
        assert av.open(file).streams.video, "unconfined, FFmpeg does follow it"


def test_a_failing_disk_is_not_blamed_on_the_file():
    class Unplugged(io.BytesIO):
        def read(self, count=-1):
            raise OSError("unplugged")

    with pytest.raises(OSError, match="unplugged"):
        probe_video(Unplugged(b"something"))


INTACT = [
    make_video(counting(20), container=kind, g="5").getvalue() for kind in ("mp4", "matroska", "mpegts")
]


@given(st.sampled_from(INTACT), st.lists(st.tuples(st.floats(0, 0.999), st.integers(0, 255)), max_size=20))
def test_damage_gives_a_picture_or_a_reason(whole, scratches):
    data = bytearray(whole)
    for place, value in scratches:
        data[int(place * len(data))] = value
    try:
        outcome = frame_jpeg(io.BytesIO(data), 1.2)[:2]
    except BadFile as error:
        outcome = error.code
    assert outcome in (b"\xff\xd8", "damaged", "unsupported", "too_large")
