"""Decoding a photo once, no larger than needed, upright and in sRGB."""

import io
import re
from dataclasses import dataclass
from typing import BinaryIO

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image

from fondly.media.photo_colour import eight_bit, to_srgb
from fondly.media.photo_header import SIDEWAYS, Header, cut_short, decoding, read_header

FLIPS = {
    2: 1,
    3: -1,
    4: 0,
    6: 1,
    7: -1,
    8: 0,
}  # OpenCV's code for each orientation, once rows and columns are right
END_OF_JPEG = b"\xff\xd9"
# The header of the scan that brings one component of a progressive JPEG to full precision.
FINAL_SCAN = re.compile(rb"\xff\xda\x00\x08\x01(.)..\x3f[\x00\x10]", re.DOTALL)


@dataclass(frozen=True)
class Photo:
    pixels: NDArray[np.uint8]  # rows, columns, RGB; read-only
    width: int  # of the full-size picture, upright
    height: int
    has_camera: bool  # its tags name the camera that took it
    format: str  # JPEG, HEIF, PNG, WEBP, AVIF, TIFF, GIF, BMP or RAW


def open_photo(file: BinaryIO, longest: int) -> Photo:
    """The long side of `pixels` is from `longest` to twice that, or all there is. Raises `BadFile`."""
    header = read_header(file)
    with decoding():
        has_camera = header.format == "RAW" or any(
            str(header.exif.get(tag, "")).strip("\0 ") for tag in (ExifTags.Base.Make, ExifTags.Base.Model)
        )
        image = eight_bit(_decode(file, header, longest))
        if (factor := max(image.size) // longest) > 1:
            image = image.reduce(factor)
        pixels = _upright(to_srgb(image, header), header.turn)
        return Photo(pixels, header.width, header.height, has_camera, header.format)


def _upright(pixels: NDArray[np.uint8], turn: int) -> NDArray[np.uint8]:
    swapped = cv2.transpose(pixels) if turn in SIDEWAYS else pixels
    return np.asarray(cv2.flip(swapped, FLIPS[turn]) if turn in FLIPS else swapped, np.uint8)


def _decode(file: BinaryIO, header: Header, longest: int) -> Image.Image:
    if header.format == "HEIF" and (tiled := _from_tiles(file, header.image, longest)):
        return tiled
    try:
        return _load(header.image, longest)
    except OSError as error:
        if header.format != "JPEG" or "truncated" not in str(error):
            raise
    file.seek(0)
    return _without_end_marker(file.read(), longest)


def _from_tiles(file: BinaryIO, image: Image.Image, longest: int) -> Image.Image | None:
    has_thumbnail = any(side >= longest for side in image.info.get("thumbnails", ()))
    is_plain = image.mode == "RGB" and image.info.get("bit_depth") == 8
    if has_thumbnail or not is_plain or "tiling" not in image.info:
        return None
    from fondly.media.photo_tiles import decode_grid

    file.seek(0)
    return decode_grid(file.read(), max(1, max(image.size) // longest))


def _load(image: Image.Image, longest: int) -> Image.Image:
    """JPEG decodes at a half, a quarter or an eighth; HEIF may hold a thumbnail that is large enough."""
    image.draft(None, (longest, 1) if image.width >= image.height else (1, longest))
    image.load()
    return image


def _without_end_marker(data: bytes, longest: int) -> Image.Image:
    """Some cameras leave the marker off a whole picture. What libjpeg never received, it paints grey."""
    image = _load(Image.open(io.BytesIO(data + END_OF_JPEG), formats=["JPEG"]), longest)
    if image.info.get("progressive"):
        whole = len(set(FINAL_SCAN.findall(data))) >= len(image.getbands())
    else:
        last_row = np.asarray(image.crop((0, image.height - 1, image.width, image.height)))
        whole = not np.isin(last_row, (127, 128)).all()
    if not whole:
        raise cut_short()
    return image
