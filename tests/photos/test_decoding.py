import io
import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms

from fondly.errors import BadFile
from fondly.media.photo import open_photo
from tests.photos.making import difference, encoded, png_claiming, scene
from tests.photos.raw import dng


def opened(data, longest=1000):
    return open_photo(io.BytesIO(data), longest)


def refusal(data):
    with pytest.raises(BadFile) as caught:
        opened(data)
    return caught.value.code


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("form", ["JPEG", "HEIF", "PNG", "WEBP", "AVIF", "TIFF"])
def test_every_orientation_is_turned_exactly_once(form, orientation):
    photo = opened(encoded(scene(), form, orientation))
    assert (photo.format, photo.width, photo.height) == (form, 96, 64)
    assert difference(photo.pixels, scene()) < 6


def test_a_heic_with_the_tag_alone_is_turned():
    upside_down = encoded(scene().rotate(180), "HEIF", Orientation=1)
    tag = b"\x01\x12\x00\x03\x00\x00\x00\x01\x00"
    assert b"irot" not in upside_down
    assert difference(opened(upside_down.replace(tag + b"\x01", tag + b"\x03")).pixels, scene()) < 6


@pytest.mark.parametrize("form", ["JPEG", "PNG"])
@pytest.mark.parametrize("longest", [100, 333, 799, 801, 5000])
def test_it_is_reduced_but_never_below_what_was_asked(form, longest):
    photo = opened(encoded(scene(size=(1601, 900)), form, 6), longest)
    assert min(longest, 1601) <= photo.pixels.shape[1] <= 2 * longest
    assert (photo.width, photo.height) == (1601, 900)


@pytest.mark.parametrize("orientation", [1, 3, 6, 8])
def test_raw_opens_through_its_preview(orientation):
    upright = scene(size=(960, 640))
    photo = opened(dng(upright, orientation))
    assert (photo.format, photo.width, photo.height, photo.has_camera) == ("RAW", 1920, 1280, True)
    assert difference(photo.pixels, upright) < 3


def test_raw_with_a_tiny_preview_is_developed():
    assert opened(dng(scene(), 6)).pixels.shape == (64, 96, 3)


def test_sixteen_bits_and_alpha_look_natural():
    grey = opened(encoded(Image.fromarray(np.full((8, 8), 0x8000, np.uint16)), "PNG"))
    assert (grey.pixels == 128).all()
    clear = opened(encoded(Image.new("RGBA", (8, 8), (0, 0, 0, 0)), "PNG"))
    assert (clear.pixels == 255).all()


@pytest.mark.parametrize("form", ["JPEG", "TIFF"])
def test_cmyk_is_not_inverted(form):
    assert difference(opened(encoded(scene().convert("CMYK"), form)).pixels, scene()) < 4


def test_a_profile_for_other_channels_or_a_broken_one_is_ignored():
    lab = ImageCms.ImageCmsProfile(ImageCms.createProfile("LAB")).tobytes()
    for profile in (lab, b"nonsense"):
        assert difference(opened(encoded(scene(), options={"icc_profile": profile})).pixels, scene()) < 4


@pytest.mark.parametrize(
    ("primaries", "transfer", "stored", "shown"),
    [
        (12, 13, (200, 100, 80), (215, 93, 73)),  # Display P3
        (9, 18, (97, 97, 97), (101, 101, 101)),  # HLG: 38% is a grey card, 26 nits
        (9, 16, (97, 97, 97), (101, 101, 101)),  # PQ: the same
    ],
)
def test_wide_and_hdr_heic_becomes_srgb(primaries, transfer, stored, shown):
    options = {"color_primaries": primaries, "transfer_characteristics": transfer, "quality": 95}
    photo = opened(encoded(Image.new("RGB", (64, 64), stored), "HEIF", options=options))
    assert difference(photo.pixels[32, 32], shown) < 3


def test_an_embedded_profile_is_obeyed(data):
    with Image.open(data / "files/encodings/Iceland-P3.jpg") as image:
        options = {"icc_profile": image.info["icc_profile"]}
    photo = opened(encoded(Image.new("RGB", (8, 8), (200, 100, 80)), "PNG", options=options))
    assert difference(photo.pixels[0, 0], (215, 93, 73)) < 2


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_opens_without_its_end_marker_but_not_without_its_end(progressive):
    picture = scene(size=(640, 480))
    whole = encoded(picture, options={"progressive": progressive})
    assert difference(opened(whole[:-2]).pixels, picture) < 3
    assert refusal(whole[: len(whole) // 2]) == "damaged"


def test_what_is_no_photo_gets_a_reason():
    assert refusal(b"") == "empty"
    assert refusal(b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n") == "unsupported"


@pytest.mark.parametrize("side", [16_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    assert refusal(png_claiming(side)) == "too_large"


SAMPLES = [
    encoded(scene(), form, 6, Make="A") for form in ("JPEG", "HEIF", "PNG", "WEBP", "AVIF", "TIFF", "GIF")
]


@pytest.mark.parametrize(
    "sample",
    [*SAMPLES, encoded(scene(size=(128, 128)), "HEIF", options={"tile_size": 64}), dng(scene(), 1)],
    ids=lambda sample: sample[:8].hex(),
)
@given(place=st.integers(0, 400), byte=st.integers(0, 255), cut=st.booleans())
def test_damage_gives_pixels_or_a_reason(sample, place, byte, cut):
    damaged = sample[:place] + bytes([byte]) + (b"" if cut else sample[place + 1 :])
    try:
        outcome = opened(damaged).pixels.shape[2]
    except BadFile as error:
        outcome = error.code
    assert outcome in (3, "damaged", "unsupported", "too_large")


@pytest.mark.parametrize("name", ["encodings/Iceland-P3.jpg", "fullsize_people/Canon PowerShot A560.jpg"])
@pytest.mark.parametrize("curve", [None, 1.0, 1.8, 2.2])
def test_any_profile_gives_the_colours_that_littlecms_gives(data, name, curve):
    with Image.open(data / "files" / name) as image:
        profile = bytearray(image.info["icc_profile"])
    for tag in (b"rTRC", b"gTRC", b"bTRC") if curve else ():
        (start,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">4sIIH", profile, start, b"curv", 0, 1, round(curve * 256))
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (100, 100, 3), np.uint8))
    wanted = ImageCms.profileToProfile(noise, io.BytesIO(profile), ImageCms.createProfile("sRGB"))
    photo = opened(encoded(noise, "PNG", options={"icc_profile": bytes(profile)}))
    assert np.abs(photo.pixels.astype(int) - wanted).max() <= 3
