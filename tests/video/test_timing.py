"""Frames and sound are placed by timestamps, from the first frame."""

import io

import av
import numpy as np
import pytest

from fondly.audio_features.listening import listen
from fondly.media.frames import open_frames
from fondly.media.sound import playable_track, sound_blocks
from fondly.media.video import probe_video
from tests.video.making import counting, make_video, number_of, tone

CONTAINERS = ["mp4", "matroska", "mpegts"]


@pytest.mark.parametrize("container", CONTAINERS)
def test_variable_rate_and_a_late_first_timestamp(container):
    times = 7 + np.cumsum([0, *[0.04] * 24, *[0.5] * 10, *[0.1] * 25])
    file = make_video(counting(60), times=times, container=container, g="12", sc_threshold="0")
    with open_frames(file) as reader:
        for index in (59, 0, 30, 31, 12, 47, 11, 24):
            for late in (0, 0.02):
                seconds, frame = reader.frame_at(times[index] - 7 + late)
                assert seconds == pytest.approx(times[index] - 7, abs=0.002)
                assert number_of(reader.render.rgb(frame)) == index


@pytest.mark.parametrize("container", CONTAINERS)
def test_key_frames_keep_their_times_among_reordered_frames(container):
    file = make_video(counting(60), container=container, g="7", sc_threshold="0", bf="3", b_strategy="0")
    with open_frames(file) as reader:
        key_times = []
        seen = [(t, number_of(reader.render.rgb(frame))) for t, frame in reader.key_frames(1, key_times)]
    assert key_times == pytest.approx(np.arange(0, 6, 0.7))
    assert [number for _, number in seen] == [round(t * 10) for t, _ in seen] == [0, 14, 28, 42, 56]


def test_a_decoder_carries_on_instead_of_seeking_back():
    class Counted(io.BytesIO):
        restarts = 0

        def seek(self, offset, whence=0):
            self.restarts += offset < self.tell()
            return super().seek(offset, whence)

    noise = np.random.default_rng(0).integers(0, 255, (40, 96, 128, 3), np.uint8)
    file = Counted(make_video(noise, g="100", sc_threshold="0").getvalue())
    with open_frames(file) as reader:
        reader.frame_at(0)
        before = file.restarts
        assert [reader.frame_at(t, key_time=0).seconds for t in (1, 2, 2, 3.5)] == pytest.approx(
            [1, 2, 2, 3.5]
        )
        assert file.restarts == before


@pytest.mark.parametrize("container", CONTAINERS)
def test_sound_that_starts_late_and_stops_early(container):
    file = make_video(
        counting(60), times=3 + np.arange(60) / 10, sound=tone(2), sound_start=5, container=container
    )
    blocks = sound_blocks(file, probe_video(file), 1, rate=8000, start=0, length=48000, block=8000)
    assert [round(float(block.std()), 1) for block in blocks] == pytest.approx(
        [0, 0, 0.35, 0.35, 0, 0], abs=0.06
    )


def with_tracks(*codecs):
    """A MOV whose `pcm_s16le` tracks are relabelled as Apple's spatial audio, which FFmpeg can't decode."""
    out = io.BytesIO()
    with av.open(out, "w", "mov") as video:
        picture = video.add_stream("mpeg4", 10, width=64, height=48)
        for track in [video.add_stream(codec, 16000, layout="mono") for codec in codecs]:
            samples = av.AudioFrame.from_ndarray(np.float32(tone(2))[None], "fltp", "mono")
            samples.sample_rate, samples.pts = 16000, 0
            video.mux(track.encode(samples) + track.encode(None))
        for frame in [*(av.VideoFrame.from_ndarray(pixels, "rgb24") for pixels in counting(20)), None]:
            video.mux(picture.encode(frame))
    return io.BytesIO(out.getvalue().replace(b"sowt", b"apac"))


def test_a_spatial_track_before_the_aac_one_is_passed_over():
    file = with_tracks("pcm_s16le", "aac")
    assert playable_track(file) == (2, 2)
    sound = listen(file, probe_video(file), None)
    assert (sound.remark, sound.voice[0, 0]) == ("", pytest.approx(5, rel=0.1))


@pytest.mark.parametrize(("codecs", "cause"), [((), "has no sound"), (("pcm_s16le",), "can't be decoded")])
def test_going_on_without_sound_says_why(codecs, cause):
    file = with_tracks(*codecs)
    sound = listen(file, probe_video(file), None)
    assert cause in sound.remark
    assert sound.voice.shape == (2, 12)
