"""A CSV file as a spreadsheet saves it."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from fondly.errors import FondlyError


class Line(NamedTuple):
    number: int
    cells: dict[str, str]  # by column
    delimiter: str


def read_sheet(path: Path, required: Sequence[str], column_of: Callable[[str], str]) -> Iterator[Line]:
    """The rows under the heading, which also shows the delimiter. Titles above it and empty rows are skipped."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise FondlyError(f"{path} is not UTF-8 text. In the spreadsheet, save it as 'CSV UTF-8'.") from None
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            headings = (list(map(column_of, row)) for row in reader)
            heading = next((names for names in headings if set(required) <= set(names)), None)
            if heading is None:
                continue
            if twice := [name for name in required if heading.count(name) > 1]:
                raise FondlyError(f"{path} has more than one '{twice[0]}' column.")
            for row in reader:
                cells = [cell.strip() for cell in row]
                if any(cells[len(heading) :]):
                    raise FondlyError(f"{path}, line {reader.line_num}: there are more cells than headings.")
                if any(cells) and list(map(column_of, row)) != heading:
                    yield Line(reader.line_num, dict(zip(heading, cells, strict=False)), delimiter)
            return
        except csv.Error as error:
            raise FondlyError(f"{path}, line {reader.line_num}: {error}.") from None
    raise FondlyError(f"{path} needs a heading row with the columns {', '.join(required)}.")
