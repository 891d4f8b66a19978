"""From whatever colours a photo is stored in to 8-bit sRGB."""

import struct

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image

from fondly.media.gamuts import Conversion
from fondly.media.photo_header import Header
from fondly.media.photo_profiles import ADOBE_CURVE, converter

# Code points of ITU-T H.273, as HEIF and AVIF use them.
WIDE_GAMUTS = (9, 12)  # BT.2020 and Display P3
HDR = (16, 18)  # PQ and HLG
# Linear Adobe RGB to linear sRGB.
FROM_ADOBE_RGB = ((1.3984, -0.3984, 0.0), (0.0, 1.0, 0.0), (0.0, -0.0429, 1.0429))


def eight_bit(image: Image.Image) -> Image.Image:
    """The picture in a mode that can be reduced, with alpha as a channel."""
    if image.mode.startswith("I"):
        return Image.fromarray((np.asarray(image) >> 8).clip(0, 255).astype(np.uint8))
    if image.mode == "F":
        return image.point(lambda value: value * 255).convert("L")
    if image.has_transparency_data:
        return image if image.mode == "RGBA" else image.convert("RGBA")
    return image if image.mode in ("RGB", "L", "CMYK") else image.convert("RGB")


def to_srgb(image: Image.Image, header: Header) -> NDArray[np.uint8]:
    if image.mode == "RGBA":
        paper = Image.new("RGB", image.size, "white")
        paper.paste(image, mask=image)
        image = paper
    primaries, transfer = _code_points(header)
    profile = header.image.info.get("icc_profile")
    if isinstance(profile, bytes) and transfer not in HDR:
        if convert := converter(profile, image.mode):
            return convert(image)
    elif primaries in WIDE_GAMUTS or transfer in HDR:
        return _from_code_points(image, primaries, transfer)
    elif image.mode == "RGB" and _says_adobe_rgb(header):
        return Conversion(ADOBE_CURVE, FROM_ADOBE_RGB)(np.asarray(image))
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))


def _code_points(header: Header) -> tuple[int, int]:
    if nclx := header.image.info.get("nclx_profile"):
        return nclx["color_primaries"], nclx["transfer_characteristics"]
    if len(box := header.properties.get(b"nclx", b"")) >= 8:  # Pillow doesn't pass on an AVIF's
        return struct.unpack_from(">HH", box, 4)
    return 0, 0


def _says_adobe_rgb(header: Header) -> bool:
    """A camera set to Adobe RGB embeds no profile, and says so in the interoperability index."""
    if header.format != "JPEG" or b"R03\0" not in header.image.info.get("exif", b""):
        return False
    has_index = ExifTags.IFD.Interop in header.exif.get_ifd(ExifTags.IFD.Exif)
    return has_index and header.exif.get_ifd(ExifTags.IFD.Interop).get(1) == "R03"


def _from_code_points(image: Image.Image, primaries: int, transfer: int) -> NDArray[np.uint8]:
    from fondly.media import video_colour  # brings FFmpeg, which most photos don't need

    signal = np.asarray(image.convert("RGB")).astype(np.uint16) * np.uint16(257)
    return video_colour.conversion(transfer, primaries)(signal)
