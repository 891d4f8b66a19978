"""Telling photographs from screenshots, receipts and memes: writing, on a ground that no lens gives."""

import cv2
import numpy as np
from numpy.typing import NDArray

from fondly.vision.scaling import grey_of

INK = 70  # grey levels between a stroke and its ground
WORD_HEIGHTS = (5, 90)  # pixels, in a picture 640 long
CLEAR_AROUND = 0.12  # the greatest share of ink just above and below a line of writing
PAPER_SPREAD, PAPER_TINT, PAPER_GREY = 25, 40, 120  # grey levels: paper is even, colourless and light

# Each pair is where a sign starts to count and where it is conclusive.
FLAT_WITH_WRITING = (0.1, 0.3)  # the share of the picture that is perfectly even
FLAT_ALONE = (0.7, 0.9)
SOME_WRITING = (12, 32)  # the length of all lines of writing, in their own heights: about one a letter
PAGE_OF_WRITING = (30, 90)
PAPER = (0.12, 0.28)  # the share of the picture
CAPTION = (0.25, 0.55)  # the length of large pure white or black lettering, over the picture's width


def photographic(rgb: NDArray[np.uint8], *, has_camera: bool) -> float:
    """For a picture at most 640 pixels long. What a camera took can only be a photographed document."""
    grey = grey_of(rgb)
    paper = _paper(rgb[::4, ::4], grey[::4, ::4])
    if has_camera and not paper.mean() > PAPER[0]:
        return 1.0
    contrast = np.asarray(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)), np.uint8)
    lines = _lines_of_writing(contrast > INK)
    on_paper = sum(w / h for x, y, w, h in lines if paper[max(y // 4 - 1, 0), (x + w // 2) // 4])
    signs = [min(_sign(paper.mean(), PAPER), _sign(on_paper, PAGE_OF_WRITING))]
    if not has_camera:
        flat, writing = (contrast == 0).mean(), sum(w / h for _, _, w, h in lines)
        signs.append(min(_sign(flat, FLAT_WITH_WRITING), _sign(writing, SOME_WRITING)))
        signs.append(_sign(flat, FLAT_ALONE) if lines else 0)
        signs.append(_sign(_caption_length(grey) / grey.shape[1], CAPTION))
    return 1 - max(signs)


def _sign(value: float, bounds: tuple[float, float]) -> float:
    return float(np.interp(value, bounds, (0, 1)))


def _paper(rgb: NDArray[np.uint8], grey: NDArray[np.uint8]) -> NDArray[np.bool_]:
    red, green, blue = np.moveaxis(rgb.astype(np.int16), 2, 0)
    pale = (np.maximum(abs(red - green), abs(green - blue)) < PAPER_TINT) & (grey > PAPER_GREY)
    return np.asarray(pale & (abs(grey - np.median(grey[pale])) < 2 * PAPER_SPREAD) if pale.any() else pale)


def _blobs(mask: cv2.typing.MatLike) -> NDArray[np.int32]:
    """Rows of x, y, width, height and area. This algorithm takes half the time of the default one."""
    return np.asarray(cv2.connectedComponentsWithStatsWithAlgorithm(mask, 8, cv2.CV_32S, cv2.CCL_BBDT)[2][1:])


def _lines_of_writing(ink: NDArray[np.bool_]) -> list[tuple[int, int, int, int]]:
    """Boxes around long, low runs of many strokes, with clear ground above and below."""
    joined = cv2.morphologyEx(ink.view(np.uint8), cv2.MORPH_CLOSE, np.ones((1, 9), np.uint8))
    boxes = _blobs(joined)
    _, _, widths, heights, areas = boxes.T
    shaped = (heights >= WORD_HEIGHTS[0]) & (heights <= WORD_HEIGHTS[1]) & (widths >= 2 * heights)
    lines = []
    for x, y, w, h, _ in boxes[shaped & (areas > 0.45 * widths * heights)].tolist():
        around = ink[max(y - 2, 0) : y + h + 2, x : x + w]
        outline = np.abs(np.diff(ink[y : y + h, x : x + w].sum(axis=0))).sum()  # a plain bar has none
        if around.sum() - ink[y : y + h, x : x + w].sum() < CLEAR_AROUND * 4 * w and outline > 0.4 * w:
            lines.append((x, y, w, h))
    return lines


def _caption_length(grey: NDArray[np.uint8]) -> int:
    """The longest row of white letters with dark rims, all of one height, near the top or the bottom."""
    white = grey > 235
    boxes = _blobs(white.view(np.uint8))
    _, tops, widths, heights, _ = boxes.T
    outer = (tops < 0.25 * len(grey)) | (tops + heights > 0.75 * len(grey))
    lettered = (
        outer & (heights > 0.025 * max(grey.shape)) & (heights < 0.2 * len(grey)) & (widths < 1.6 * heights)
    )
    rimmed = [
        (y, w, h)
        for x, y, w, h, _ in boxes[lettered].tolist()
        if (grey[max(y - 3, 0) : y + h + 3, max(x - 3, 0) : x + w + 3] < 50).mean() > 0.12
    ]
    rows = (
        [w for y, w, h in rimmed if abs(y + h - top - tall) <= 2 and h > 0.6 * tall]
        for top, _, tall in rimmed
    )
    return max((sum(row) * 4 // 3 for row in rows if len(row) >= 6), default=0)
