"""What a photo is, told from its content and without decoding it."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import BinaryIO

import pillow_heif
from PIL import ExifTags, Image, UnidentifiedImageError

from fondly.errors import BadFile
from fondly.media import photo_boxes, photo_raw

MAX_PIXELS = 250_000_000  # above the 200 MP of today's phones
MAX_BYTES = 2 << 30  # a 250 MP TIFF of 16 bits a channel fits
HEAD_BYTES = 1 << 18  # holds the list of items of a HEIF or AVIF file
# Only these of Pillow's readers run: some of the others start programs.
FORMATS = ("JPEG", "PNG", "AVIF", "HEIF", "WEBP", "TIFF", "GIF", "BMP")
SIDEWAYS = (5, 6, 7, 8)

Image.MAX_IMAGE_PIXELS = MAX_PIXELS
# Workers already fill the cores, and extra threads only cost CPU time.
pillow_heif.register_heif_opener(depth_images=False, aux_images=False, decode_threads=1)


@dataclass(frozen=True)
class Header:
    image: Image.Image  # not yet decoded
    format: str  # one of `FORMATS`, or RAW
    width: int  # upright
    height: int
    orientation: int  # as in EXIF: how the stored pixels become upright
    turn: int  # the part of that which the decoder leaves to us
    exif: Image.Exif
    properties: dict[bytes, bytes] = field(default_factory=dict)  # of a HEIF or AVIF file's picture


@contextmanager
def decoding() -> Iterator[None]:
    """Gives a decoder's complaint as the file's reason. Trouble with the disk or network passes through."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except UnidentifiedImageError:
        raise BadFile("unsupported", "The file is damaged, or is no photo that Fondly can open.") from None
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except MemoryError:
        raise BadFile("too_large", "There is not enough memory to open this photo.") from None
    except (OSError, ValueError, TypeError, SyntaxError, EOFError, RuntimeError) as error:
        if isinstance(error, ConnectionError | TimeoutError) or getattr(error, "errno", None):
            raise
        raise BadFile("damaged", f"The photo is damaged or cut short: {error}".strip()) from error


def read_header(file: BinaryIO) -> Header:
    size = file.seek(0, 2)
    if size == 0:
        raise BadFile("empty", "The file is empty.")
    if size > MAX_BYTES:
        raise BadFile("too_large", f"The photo's file is over the limit of {MAX_BYTES >> 30} GB.")
    file.seek(0)
    head = file.read(HEAD_BYTES)
    with decoding():
        if raw := photo_raw.open_raw(file, head, MAX_PIXELS):
            turn = raw.orientation
            return Header(raw.image, "RAW", *turned(raw.size, turn), turn, turn, Image.Exif())
        image = Image.open(file, formats=FORMATS)
        if image.width * image.height > MAX_PIXELS:
            raise _too_many_pixels()
        kind = "JPEG" if image.format == "MPO" else str(image.format)
        exif = _exif(image)
        tag = image.info.get("original_orientation") or exif.get(ExifTags.Base.Orientation)
        orientation = tag if isinstance(tag, int) and 1 <= tag <= 8 else 1
        properties = _properties(head, size) if kind in ("HEIF", "AVIF") else {}
        turn = 1 if _decoder_turns(image, properties, exif) else orientation
        return Header(image, kind, *turned(image.size, turn), orientation, turn, exif, properties)


def turned(size: tuple[int, int], orientation: int) -> tuple[int, int]:
    return (size[1], size[0]) if orientation in SIDEWAYS else size


def cut_short() -> BadFile:
    return BadFile("damaged", "The photo is cut short: part of the picture is missing.")


def _too_many_pixels() -> BadFile:
    return BadFile("too_large", f"The photo is over the limit of {MAX_PIXELS // 10**6} megapixels.")


def _exif(image: Image.Image) -> Image.Exif:
    try:
        return Image.Image.getexif(image)  # the PNG reader's own method decodes the picture first
    except (SyntaxError, ValueError, TypeError):
        return Image.Exif()


def _properties(head: bytes, size: int) -> dict[bytes, bytes]:
    with suppress(*photo_boxes.MALFORMED):
        meta = photo_boxes.meta_of(head)
        places = photo_boxes.item_places(meta[b"iloc"]).values()
        if any(start + length > size for _, extents in places for start, length in extents):
            raise cut_short()  # libheif would leave the missing tiles blank
        return photo_boxes.item_properties(meta[b"iprp"])[photo_boxes.primary_of(meta)]
    return {}


def _decoder_turns(image: Image.Image, properties: dict[bytes, bytes], exif: Image.Exif) -> bool:
    """libheif obeys a container's rotation. Some camera apps write none, and only the tag says it."""
    if image.format != "HEIF":
        return image.format == "TIFF"
    tags = exif.get_ifd(ExifTags.IFD.Exif)
    as_shot = (tags.get(ExifTags.Base.ExifImageWidth), tags.get(ExifTags.Base.ExifImageHeight))
    turned_by_a_converter = as_shot == image.size[::-1] != image.size
    return b"irot" in properties or b"imir" in properties or turned_by_a_converter
