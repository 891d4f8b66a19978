"""Frames come out as a player shows them."""

import io
from fractions import Fraction

import av
import numpy as np
import pytest
from PIL import Image

from fondly.media import video_colour
from fondly.media.clip import write_clip
from fondly.media.frames import frame_jpeg
from fondly.media.video import probe_video
from tests.video.making import counting, flat, make_video, number_of, tone

PQ, HLG, BT2020 = 16, 18, 9


def still(file, seconds=0):
    return np.asarray(Image.open(io.BytesIO(frame_jpeg(file, seconds)))).astype(int)


def quadrants():
    picture = flat(30)
    picture[:24, :32], picture[:24, 32:], picture[24:, :32] = (200, 40, 40), (40, 200, 40), (40, 40, 200)
    return picture


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("quarter_turns", range(4))
def test_all_eight_display_matrices(quarter_turns, mirrored):
    file = make_video(
        [quadrants()], prepare=lambda s: s.set_display_rotation(90 * quarter_turns, hflip=mirrored)
    )
    expected = np.rot90(quadrants(), quarter_turns)  # FFmpeg turns anticlockwise, then mirrors
    expected = expected[:, ::-1] if mirrored else expected
    assert (probe_video(file).height, probe_video(file).width) == expected.shape[:2]
    assert np.abs(still(file) - expected).mean() < 10


def test_wide_pixels_are_stretched_before_turning():
    def anamorphic(stream):
        stream.codec_context.sample_aspect_ratio = Fraction(3, 2)
        stream.set_display_rotation(90)

    assert still(make_video([quadrants()], prepare=anamorphic)).shape == (96, 48, 3)


def test_interlaced_movement_shows_no_combing():
    combed = flat(30, (128, 96))
    combed[0::2, 20:60] = combed[1::2, 60:100] = 220  # a bar that moved between the fields

    def comb(file):
        return np.abs(np.diff(still(file, 0.1), axis=0)).mean()

    assert comb(make_video([combed] * 4, container="mpegts")) > 50
    assert comb(make_video([combed] * 4, container="mpegts", flags="+ildct+ilme")) < 5


def test_untagged_high_definition_is_read_as_bt709():
    frame = av.VideoFrame.from_ndarray(flat((40, 180, 60), (1280, 720)), "rgb24")
    planes = frame.reformat(format="yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG").to_ndarray()
    file = make_video([av.VideoFrame.from_ndarray(planes, "yuv420p")])
    assert np.abs(still(file)[9, 9] - (40, 180, 60)).max() <= 4


def encode_pq(light):
    power = (light * 203 / 10_000) ** (2610 / 16384)
    return ((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power)) ** 78.84375


def encode_hlg(light):
    scene = (light * 203 / 1000) ** (1 / 1.2)
    return np.where(
        scene <= 1 / 12, np.sqrt(3 * scene), 0.17883277 * np.log(np.abs(12 * scene - 0.28466892)) + 0.55991073
    )


@pytest.mark.parametrize(("transfer", "encode"), [(PQ, encode_pq), (HLG, encode_hlg)])
@pytest.mark.parametrize("colour", [(118, 118, 118), (180, 130, 105), (60, 140, 70)])
def test_hdr_mid_tones_come_back_as_they_were(transfer, encode, colour):
    to_bt2020 = np.array([[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]])
    red, green, blue = encode(to_bt2020 @ ((np.array(colour) / 255 + 0.055) / 1.055) ** 2.4)
    luma = 0.2627 * red + 0.678 * green + 0.0593 * blue
    codes = (64 + 876 * luma, 512 + 896 * (blue - luma) / 1.8814, 512 + 896 * (red - luma) / 1.4746)
    frame = av.VideoFrame(64, 48, "yuv420p10le")
    for plane, code in zip(frame.planes, codes, strict=True):
        plane.update(np.full(plane.buffer_size // 2, round(code), np.uint16))

    def hdr(stream):
        stream.pix_fmt, codec = "yuv420p10le", stream.codec_context
        codec.color_trc, codec.color_primaries, codec.colorspace = transfer, BT2020, BT2020

    assert np.abs(still(make_video([frame], prepare=hdr))[9, 9] - colour).max() <= 5


def test_hdr_highlights_keep_their_order_and_reach_white():
    mapped = video_colour.roll_off(np.linspace(0, video_colour.PEAK, 50))
    assert (np.diff(mapped) > 0).all()
    assert mapped[-1] == pytest.approx(1)


def test_a_clip_is_upright_h264_with_sound_and_its_index_first():
    file = make_video(counting(50), sound=tone(5), prepare=lambda stream: stream.set_display_rotation(90))
    out = io.BytesIO()
    write_clip(file, 2, 1.5, out)
    assert out.getvalue().index(b"moov") < out.getvalue().index(b"mdat")
    with av.open(io.BytesIO(out.getvalue())) as clip:
        picture = clip.streams.video[0]
        assert [stream.codec_context.name for stream in clip.streams] == ["h264", "aac"]
        assert (picture.width, picture.height, picture.pix_fmt, picture.frames) == (48, 64, "yuv420p", 45)
        assert np.abs(np.hstack([f.to_ndarray() for f in clip.decode(audio=0)])).max() > 0.4
    assert [number_of(still(out, seconds)) for seconds in (0, 1.4)] == pytest.approx([20, 34], abs=1)


def test_a_clip_past_the_end_of_a_silent_video_is_moved_inside_it():
    out = io.BytesIO()
    write_clip(make_video(counting(10)), 30, 4, out)
    assert probe_video(out).duration == pytest.approx(1)
