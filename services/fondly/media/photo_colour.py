"""From whatever colours a photo is stored in to 8-bit sRGB."""

import io
import re
import struct
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageCms

from fondly.media.photo_header import Header

Light = NDArray[np.float32]

# Code points of ITU-T H.273, as HEIF and AVIF use them. Adobe RGB has none.
BT2020, DISPLAY_P3, ADOBE_RGB = 9, 12, -1
PQ, HLG = 16, 18
TO_SRGB = {  # in linear light
    BT2020: ((1.6605, -0.5876, -0.0728), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1187)),
    DISPLAY_P3: ((1.2249, -0.2249, 0.0), (-0.0421, 1.0421, 0.0), (-0.0196, -0.0786, 1.0983)),
    ADOBE_RGB: ((1.3984, -0.3984, 0.0), (0.0, 1.0, 0.0), (0.0, -0.0429, 1.0429)),
}
HDR_WHITE_NITS = 203  # diffuse white, from ITU-R BT.2408
KNEE = 0.6  # of diffuse white; brighter light is squeezed into what is left
LEVELS = np.linspace(0, 1, 256, dtype=np.float32)


def eight_bit(image: Image.Image) -> Image.Image:
    """The picture in a mode that can be reduced, with alpha as a channel."""
    if image.mode.startswith("I"):
        return Image.fromarray((np.asarray(image) >> 8).clip(0, 255).astype(np.uint8))
    if image.mode == "F":
        return image.point(lambda value: value * 255).convert("L")
    if image.has_transparency_data:
        return image if image.mode == "RGBA" else image.convert("RGBA")
    return image if image.mode in ("RGB", "L", "CMYK") else image.convert("RGB")


def to_srgb(image: Image.Image, header: Header) -> Image.Image:
    if image.mode == "RGBA":
        paper = Image.new("RGB", image.size, "white")
        paper.paste(image, mask=image)
        image = paper
    primaries, transfer = _code_points(header)
    profile = header.image.info.get("icc_profile")
    if isinstance(profile, bytes) and transfer not in (PQ, HLG):
        if transform := _transform(profile, image.mode):
            return transform.apply(image)
    elif primaries in TO_SRGB or transfer in (PQ, HLG):
        return _from_code_points(image.convert("RGB"), primaries, transfer)
    return image if image.mode == "RGB" else image.convert("RGB")


@lru_cache(maxsize=16)
def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """None for sRGB itself, and for a profile that is broken or describes other channels."""
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if (source.profile.profile_description or "").startswith("sRGB"):
            return None
        return ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB")
    except (OSError, ValueError, ImageCms.PyCMSError):
        return None


def _code_points(header: Header) -> tuple[int, int]:
    if nclx := header.image.info.get("nclx_profile"):
        return nclx["color_primaries"], nclx["transfer_characteristics"]
    if header.format == "AVIF" and (box := re.search(b"colrnclx(....)", header.head, re.DOTALL)):
        return struct.unpack(">HH", box[1])
    # A camera set to Adobe RGB embeds no profile, and says so in the interoperability index.
    if header.format == "JPEG" and b"R03\0" in header.image.info.get("exif", b""):
        tags = header.exif.get_ifd(ExifTags.IFD.Exif)
        if ExifTags.IFD.Interop in tags and header.exif.get_ifd(ExifTags.IFD.Interop).get(1) == "R03":
            return ADOBE_RGB, 0
    return 0, 0


def _linear(signal: Light, transfer: int) -> Light:
    """Light as a share of diffuse white."""
    if transfer == PQ:
        power = signal ** (1 / 78.84375)
        nits = 10000 * (np.maximum(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)) ** (1 / 0.1593018)
    elif transfer == HLG:
        scene = np.where(signal <= 0.5, signal**2 / 3, (np.exp((signal - 0.55991) / 0.17883) + 0.28467) / 12)
        nits = 1000 * scene**1.2
    else:
        return signal**2.2
    light = nits / HDR_WHITE_NITS
    squeezed = KNEE + (1 - KNEE) * np.tanh((light - KNEE) / (1 - KNEE) / 2)
    return np.where(light < KNEE, light, squeezed).astype(np.float32)


def _from_code_points(image: Image.Image, primaries: int, transfer: int) -> Image.Image:
    light = _linear(LEVELS, transfer)[np.asarray(image)]
    if primaries in TO_SRGB:
        light = light @ np.array(TO_SRGB[primaries], np.float32).T
    return Image.fromarray((light.clip(0, 1) ** (1 / 2.2) * 255 + 0.5).astype(np.uint8))
