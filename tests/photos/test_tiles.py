"""Our quick way through a tiled HEIC, held to libheif's."""

import io

import pytest
from PIL import Image

from fondly.errors import BadFile
from fondly.media.photo import open_photo
from fondly.media.photo_tiles import decode_grid
from tests.photos.making import difference, encoded, scene


def tiled(orientation=1, **options):
    return encoded(scene(size=(360, 240)), "HEIF", orientation, options={"tile_size": 128} | options)


def libheif(data, size):
    return Image.open(io.BytesIO(data)).resize(size, Image.Resampling.BOX)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_it_agrees_at_every_orientation(orientation):
    data = tiled(orientation)
    assert difference(decode_grid(data, 2), libheif(data, (180, 120))) < 1.5
    assert difference(open_photo(io.BytesIO(data), 180).pixels, scene(size=(180, 120))) < 4


@pytest.mark.parametrize(("matrix", "full_range"), [(1, 0), (1, 1), (6, 0)])
def test_it_agrees_on_colour(matrix, full_range):
    data = tiled(matrix_coefficients=matrix, full_range_flag=full_range)
    assert difference(decode_grid(data, 1), libheif(data, (360, 240))) < 2


@pytest.mark.parametrize("name", ["iphone_15_pro.heic", "IMG_5195.HEIC", "iphone_7.heic"])
def test_it_agrees_on_real_phones(data, name):
    content = (data / "files/heic" / name).read_bytes()
    ours = decode_grid(content, 4)
    assert difference(ours, Image.open(io.BytesIO(content)).reduce(4)) < 2.5


def test_a_file_that_is_cut_short_gets_a_reason():
    with pytest.raises(BadFile):
        open_photo(io.BytesIO(tiled()[:-300]), 100)
