"""A CSV of labelled spans, as a spreadsheet saves it: columns video, label, start, end and optionally wearer."""

import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fondly.errors import FondlyError
from fondly.training.sheets import read_sheet

REQUIRED = ("video", "label", "start", "end")
HEADINGS = {"file": "video", "path": "video", "kind": "label", "from": "start", "to": "end", "stop": "end"}
LABELS = {
    "partying": "partying",
    "interested": "interested",
    "interest": "interested",
    "other": "others",
    "others": "others",
}
ANSWERS = {
    **dict.fromkeys(("", "yes", "y", "true", "1"), True),
    **dict.fromkeys(("no", "n", "false", "0"), False),
}
TIME = re.compile(
    r"(?:(?:(\d{1,3}):)?(\d{1,3}):)?(\d{1,6}(?:[.,]\d+)?|[.,]\d+|\d(?:[.,]\d+)?[eE][+-]?\d\d?) ?s?", re.ASCII
)
THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


class Span(NamedTuple):
    video: str  # a path from a CSV, or the id of a video in the library
    label: str  # partying, interested or others
    start: float  # seconds
    end: float
    line: int = 0  # in the CSV


def read_spans(path: Path) -> list[Span]:
    """A video's path is taken from the CSV's folder."""
    spans = []
    for line, cells, delimiter in read_sheet(path, REQUIRED, _heading):
        try:
            span = _span(cells, path.parent, line, decimal_point=delimiter == ",")
            if span.label != "interested" or _answer(cells.get("wearer", "")):  # only the wearer knows
                spans.append(span)
        except ValueError as error:
            raise FondlyError(f"{path}, line {line}: {error}.") from None
    if not spans:
        raise FondlyError(f"{path} has a heading but no spans.")
    return spans


def parse_time(text: str, *, decimal_point: bool = True) -> float:
    """Seconds, `m:ss` or `h:mm:ss`. Where a point may not be the decimal mark, 1.234 could be 1234."""
    match = TIME.fullmatch(text)
    if not match:
        raise ValueError(f"'{text}' is not a time. Write seconds (95.5), m:ss (1:35.5) or h:mm:ss")
    if THOUSANDS.fullmatch(text) and ("," in text or not decimal_point):
        raise ValueError(f"'{text}' could be a fraction or thousands. Write it as m:ss, or with fewer digits")
    hours, minutes, seconds = (float((part or "0").replace(",", ".")) for part in match.groups())
    if (match[2] and seconds >= 60) or (match[1] and minutes >= 60):
        raise ValueError(f"'{text}' has more than 59 minutes or seconds")
    return hours * 3600 + minutes * 60 + seconds


def per_second(spans: Sequence[Span], label: str, seconds: int) -> NDArray[np.bool_]:
    """A second is marked if anyone's span covers its middle. A span too short for that marks its own second."""
    marked = np.zeros(seconds, np.bool_)
    for span in spans:
        if span.label == label:
            marked[math.ceil(span.start - 0.5) : math.ceil(span.end - 0.5)] = True
            marked[min(int((span.start + span.end) / 2), seconds - 1)] = True
    return marked


def _heading(cell: str) -> str:
    name = re.sub(r"[ _]*(\(?s(ec(ond)?s?)?\)|[ _]s(ec(ond)?s?)?|time|name)$", "", cell.strip().lower())
    return HEADINGS.get(name, name)


def _span(cells: dict[str, str], folder: Path, line: int, *, decimal_point: bool) -> Span:
    if missing := [name for name in REQUIRED if not cells.get(name)]:
        raise ValueError(f"the {missing[0]} is missing")
    if cells["label"].lower() not in LABELS:
        raise ValueError(f"the label '{cells['label']}' is not partying, interested or others")
    start, end = (parse_time(cells[name], decimal_point=decimal_point) for name in ("start", "end"))
    if end < start:
        raise ValueError(f"the span ends ({cells['end']}) before it starts ({cells['start']})")
    video = (folder / cells["video"]).resolve()
    return Span(str(video), LABELS[cells["label"].lower()], start, end, line)


def _answer(text: str) -> bool:
    if text.lower() not in ANSWERS:
        raise ValueError(f"the wearer column holds '{text}', not yes or no")
    return ANSWERS[text.lower()]
