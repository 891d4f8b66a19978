"""Between MWG's regions, which lie on the stored pixels, and boxes in the upright picture."""

import math

from fondly.events.results import Box
from fondly.metadata.facts import Facts, Region

# For each EXIF orientation: whether the axes swap, and then whether x and y run backwards.
TURNS = {
    1: (False, False, False),
    2: (False, True, False),
    3: (False, True, True),
    4: (False, False, True),
    5: (True, False, False),
    6: (True, True, False),
    7: (True, True, True),
    8: (True, False, True),
}
UNDOING = {6: 8, 8: 6}  # the others undo themselves
SAME_SHAPE = 0.02  # relative difference in aspect that resizing can cause


def named_boxes(facts: Facts, orientation: int, width: int, height: int) -> list[tuple[str, Box]]:
    """Regions that were drawn on another shape of the picture, before a crop, are left out."""
    stored_aspect = height / width if TURNS[orientation][0] else width / height
    drawn_on = facts.regions_aspect or stored_aspect
    if not math.isclose(drawn_on, stored_aspect, rel_tol=SAME_SHAPE):
        if not math.isclose(drawn_on, width / height, rel_tol=SAME_SHAPE):
            return []
        orientation = 1  # a tool drew them on the upright picture, and said so
    upright = (_turn(region, orientation) for region in facts.regions)
    return [
        (name, (round((x - w / 2) * width), round((y - h / 2) * height), round(w * width), round(h * height)))
        for name, x, y, w, h in upright
    ]


def region_of(name: str, box: Box, orientation: int, width: int, height: int) -> Region:
    left, top = max(box[0], 0) / width, max(box[1], 0) / height
    right, bottom = min(box[0] + box[2], width) / width, min(box[1] + box[3], height) / height
    upright = Region(name, (left + right) / 2, (top + bottom) / 2, right - left, bottom - top)
    return _turn(upright, UNDOING.get(orientation, orientation))


def _turn(region: Region, orientation: int) -> Region:
    name, x, y, width, height = region
    swap, mirror_x, mirror_y = TURNS[orientation]
    if swap:
        x, y, width, height = y, x, height, width
    return Region(name, 1 - x if mirror_x else x, 1 - y if mirror_y else y, width, height)
