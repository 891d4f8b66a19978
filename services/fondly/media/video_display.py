"""How a stored frame is meant to be seen: upright, in proportion, without combing, in sRGB."""

from dataclasses import dataclass
from fractions import Fraction
from typing import cast

import av
import av.filter
import cv2
import numpy as np
from av.video.reformatter import Colorspace, Interpolation, VideoReformatter
from numpy.typing import NDArray

from fondly.media import video_colour

Pixels = NDArray[np.uint8]

UNSTATED_MATRIX = 2  # FFmpeg's AVCOL_SPC_UNSPECIFIED; players then go by the frame's size
TALLEST_STANDARD_DEFINITION = 576
WIDEST_PIXEL = 4  # a pixel aspect beyond this, either way, is a damaged header
SHRINK = Interpolation.AREA
FINE = Interpolation.BICUBIC | Interpolation.FULL_CHR_H_INT | Interpolation.ACCURATE_RND


@dataclass(frozen=True)
class Display:
    width: int  # upright, in square pixels
    height: int
    transposed: bool
    mirrored: bool  # left to right, after transposing
    flipped: bool  # top to bottom, after transposing

    @classmethod
    def of(cls, frame: av.VideoFrame, pixel_aspect: Fraction | None) -> "Display":
        """A display matrix sends the stored pixel (x, y) to (ax + cy, bx + dy)."""
        matrix = frame.side_data.get("DISPLAYMATRIX")
        a, b, _, c, d = np.frombuffer(bytes(matrix), np.int32)[:5].tolist() if matrix else (1, 0, 0, 0, 1)
        aspect = pixel_aspect if pixel_aspect and 1 / WIDEST_PIXEL <= pixel_aspect <= WIDEST_PIXEL else 1
        width, height = max(1, round(frame.width * aspect)), frame.height
        if abs(b) > abs(a):
            return cls(height, width, transposed=True, mirrored=c < 0, flipped=b < 0)
        return cls(width, height, transposed=False, mirrored=a < 0, flipped=d < 0)

    def size_within(self, longest: int | None) -> tuple[int, int]:
        scale = min(1, longest / max(self.width, self.height)) if longest else 1
        return max(1, round(self.width * scale)), max(1, round(self.height * scale))

    def upright(self, pixels: Pixels) -> Pixels:
        if self.transposed:
            pixels = cast(Pixels, cv2.transpose(pixels))
        if self.mirrored or self.flipped:
            pixels = cast(Pixels, cv2.flip(pixels, -self.mirrored if self.flipped else 1))
        return np.ascontiguousarray(pixels)


class Renderer:
    """Turns one video's frames into arrays. It keeps FFmpeg's scalers, so each thread needs its own."""

    def __init__(self, display: Display) -> None:
        self.display = display
        self._colour, self._grey = VideoReformatter(), VideoReformatter()

    def _stored_size(self, longest: int | None) -> tuple[int, int]:
        width, height = self.display.size_within(longest)
        return (height, width) if self.display.transposed else (width, height)

    def grey(self, frame: av.VideoFrame, longest: int) -> Pixels:
        """The brightness as stored, neither turned nor tone-mapped: enough to compare frames, and cheap."""
        width, height = self._stored_size(longest)
        grey = self._grey.reformat(
            frame, width, height, "gray", interpolation=SHRINK, dst_color_range="JPEG", threads=1
        )
        return cast(Pixels, grey.to_ndarray())

    def rgb(self, frame: av.VideoFrame, longest: int | None = None) -> Pixels:
        """Upright sRGB, at full size or shrunk to a longest side."""
        transfer, primaries = frame.color_trc, frame.color_primaries
        wide = video_colour.needs_conversion(transfer, primaries)
        width, height = self._stored_size(longest)
        if frame.interlaced_frame and height > frame.height / 2:
            frame = deinterlaced(frame)
        pixels = self._colour.reformat(
            frame,
            width,
            height,
            "rgb48le" if wide else "rgb24",
            src_colorspace=_assumed_matrix(frame),
            interpolation=SHRINK if longest else FINE,
            threads=1,
        ).to_ndarray()
        if wide:
            pixels = video_colour.conversion(transfer, primaries)(cast(NDArray[np.uint16], pixels))
        return self.display.upright(cast(Pixels, pixels))


def _assumed_matrix(frame: av.VideoFrame) -> Colorspace | None:
    high_definition = min(frame.width, frame.height) > TALLEST_STANDARD_DEFINITION
    return Colorspace.ITU709 if frame.colorspace == UNSTATED_MATRIX and high_definition else None


def deinterlaced(frame: av.VideoFrame) -> av.VideoFrame:
    """One field, with the lines between interpolated along edges. Filters like bwdif need neighbouring frames."""
    graph = av.filter.Graph()
    source = graph.add(
        "buffer",
        f"video_size={frame.width}x{frame.height}:pix_fmt={frame.format.name}:time_base=1/90000"
        f":colorspace={frame.colorspace}:range={frame.color_range}",
    )
    graph.link_nodes(source, graph.add("estdif", "mode=frame"), graph.add("buffersink")).configure()
    graph.vpush(frame)
    graph.vpush(None)
    return graph.vpull()
