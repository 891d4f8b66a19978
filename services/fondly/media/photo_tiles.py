"""A phone's HEIC, which is a grid of HEVC tiles, decoded by FFmpeg and reduced tile by tile.

That takes less than half of libheif's time, and the full-size picture never exists. libheif decodes
whatever is unusual, and judges whatever is damaged.
"""

import math
import struct
from collections.abc import Iterator

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter
from numpy.typing import NDArray
from PIL import Image

from fondly.media.photo_boxes import (
    FULL,
    IN_FILE,
    MALFORMED,
    item_places,
    item_properties,
    linked,
    meta_of,
    primary_of,
)

LARGEST_TILE_PIXELS = 4096 * 4096
MATRICES = {
    1: Colorspace.ITU709,
    2: Colorspace.ITU601,
    5: Colorspace.ITU601,
    6: Colorspace.ITU601,
}  # of H.273


def decode_grid(data: bytes, factor: int) -> Image.Image | None:
    """The primary picture at about 1/`factor` of its size, turned as its container says; or None."""
    try:
        return _decode(data, factor)
    except (*MALFORMED, av.FFmpegError):
        return None


def _decode(data: bytes, factor: int) -> Image.Image | None:
    meta = meta_of(data)
    primary = primary_of(meta)
    places, properties = item_places(meta[b"iloc"]), item_properties(meta[b"iprp"])
    tiles = linked(meta[b"iref"], b"dimg")[primary]
    own, shared = properties[primary], properties[tiles[0]]
    if (
        any(properties[tile] != shared for tile in tiles)
        or b"clap" in own
        or {b"clap", b"irot", b"imir"} & set(shared)
    ):
        return None

    def content(item: int) -> bytes:
        method, extents = places[item]
        source = data if method == IN_FILE else meta[b"idat"]
        if any(start + length > len(source) for start, length in extents) or len(extents) != 1:
            raise ValueError("cut short, or in pieces")
        return source[extents[0][0] : sum(extents[0])]

    rows, columns = (count + 1 for count in content(primary)[2:4])
    size, tile_size = (np.array(struct.unpack(">II", held[b"ispe"][FULL:])) for held in (own, shared))
    if not tile_size.all() or list(-(-size // tile_size)) != [columns, rows] or len(tiles) != rows * columns:
        return None
    if tile_size.prod(dtype=float) > LARGEST_TILE_PIXELS:
        return None
    width, height = (math.ceil(side / factor) for side in tile_size)
    canvas = np.empty((rows, height, columns, width, 3), np.uint8)
    reformatter, nclx = VideoReformatter(), own.get(b"nclx") or shared.get(b"nclx")
    for index, frame in zip(range(len(tiles)), _frames(shared[b"hvcC"], map(content, tiles)), strict=True):
        if [frame.width, frame.height] != list(tile_size):
            return None
        canvas[index // columns, :, index % columns] = _reduced(reformatter, frame, width, height, nclx)
    right, bottom = np.ceil(size * (width, height) / tile_size).astype(int)
    return _turned(Image.fromarray(canvas.reshape(rows * height, columns * width, 3)[:bottom, :right]), own)


def _frames(configuration: bytes, tiles: Iterator[bytes]) -> Iterator[av.VideoFrame]:
    decoder = av.CodecContext.create("hevc", "r")
    decoder.extradata, decoder.thread_count = configuration, 1
    decoder.options = {"max_pixels": str(LARGEST_TILE_PIXELS), "err_detect": "explode"}
    for tile in tiles:
        yield from decoder.decode(av.Packet(tile))
    yield from decoder.decode(None)


def _reduced(
    reformatter: VideoReformatter, frame: av.VideoFrame, width: int, height: int, nclx: bytes | None
) -> NDArray[np.generic]:
    """The container's word on matrix and range outranks the stream's."""
    matrix, is_full = (
        (nclx[9], nclx[10] >> 7) if nclx else (frame.colorspace, frame.color_range == ColorRange.JPEG)
    )
    levels = ColorRange.JPEG if is_full else ColorRange.MPEG
    return reformatter.reformat(
        frame,
        width,
        height,
        "rgb24",
        MATRICES[matrix],
        interpolation="AREA",
        src_color_range=levels,
        threads=1,
    ).to_ndarray()


def _turned(image: Image.Image, properties: dict[bytes, bytes]) -> Image.Image:
    for kind, body in properties.items():
        if kind == b"irot":
            image = image.rotate(90 * (body[0] & 3), expand=True)
        elif kind == b"imir":
            image = image.transpose(
                Image.Transpose.FLIP_LEFT_RIGHT if body[0] & 1 else Image.Transpose.FLIP_TOP_BOTTOM
            )
    return image
