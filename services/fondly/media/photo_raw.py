"""Camera RAW, opened through the preview that the camera embedded."""

import io
import math
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from PIL import ExifTags, Image, UnidentifiedImageError

if TYPE_CHECKING:
    from rawpy._rawpy import RawPy

TIFF = (b"II*\0", b"MM\0*")
OWN_SIGNATURES = (b"IIRO", b"IIRS", b"MMOR", b"IIU\0", b"FUJIFILMCCD-RAW", b"II\x1a\0\0\0HEAPCCDR", b"\0MRM")
SMALLEST_PREVIEW = 640  # pixels on the long side; with less, the sensor's data is developed instead
ORIENTATION_OF_FLIP = (1, 2, 4, 3, 5, 8, 6, 7)  # LibRaw's numbering to EXIF's


class Raw(NamedTuple):
    image: Image.Image
    size: tuple[int, int]  # as stored
    orientation: int


def open_raw(file: BinaryIO, head: bytes, max_pixels: int) -> Raw | None:
    """None if the file is not RAW."""
    if not _may_be_raw(file, head):
        return None
    import rawpy._rawpy as libraw

    file.seek(0)
    try:
        with libraw.RawPy() as raw:
            raw.open_buffer(file)
            sizes = raw.sizes
            if sizes.width * sizes.height > max_pixels:
                raise Image.DecompressionBombError
            image = _preview(raw) or Image.fromarray(
                raw.postprocess(half_size=True, use_camera_wb=True, user_flip=0)
            )
    except libraw.LibRawError as error:
        if head.startswith(TIFF) and isinstance(error, libraw.LibRawFileUnsupportedError):
            return None
        raise ValueError("its RAW data can't be read.") from error
    # A camera set to 16:9 or 1:1 crops the preview and keeps the whole sensor.
    uncropped = math.isclose(image.width / image.height, sizes.width / sizes.height, rel_tol=0.02)
    size = (sizes.width, sizes.height) if uncropped else image.size
    return Raw(image, size, ORIENTATION_OF_FLIP[sizes.flip & 7])


def _may_be_raw(file: BinaryIO, head: bytes) -> bool:
    if not head.startswith(TIFF):
        return head.startswith(OWN_SIGNATURES) or head[4:12] == b"ftypcrx "
    try:
        tags = Image.open(file, formats=["TIFF"]).getexif()
    except UnidentifiedImageError:
        return True
    return head[8:10] == b"CR" or ExifTags.Base.DNGVersion in tags or ExifTags.Base.SubIFDs in tags


def _preview(raw: "RawPy") -> Image.Image | None:
    import rawpy._rawpy as libraw

    try:
        data = raw.extract_thumb().data
    except (libraw.LibRawNoThumbnailError, libraw.LibRawUnsupportedThumbnailError):
        return None
    image = (
        Image.open(io.BytesIO(data), formats=["JPEG"]) if isinstance(data, bytes) else Image.fromarray(data)
    )
    return image if max(image.size) >= SMALLEST_PREVIEW else None
