"""The diary as a printable A4 book."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path

import matplotlib
from fpdf import FPDF
from fpdf.fonts import TTFFont

from fondly import keys
from fondly.diary import wording
from fondly.diary.page import Entry, Page
from fondly.errors import FondlyError
from fondly.files import atomic_write
from fondly.ports.store import Store

FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
CREATOR = "Fondly"
MARGIN, GAP, CAPTION, HEADING, TALLEST = 16.0, 4.0, 15.0, 26.0, 95.0  # millimetres
FULL_ROW = 2.2  # the sum of width over height at which a row of pictures is full
INK, SOFT = (43, 36, 32), (111, 100, 91)


def write_pdf(pages: Sequence[Page], out: Path, store: Store) -> tuple[Path, list[str]]:
    """Returns the file, and a remark if its fonts lack some of the text's characters."""
    file = out / "diary.pdf"
    if file.exists() and f"/Creator ({CREATOR})".encode() not in file.read_bytes():
        raise FondlyError(f"{file} is in the way, and Fondly didn't write it. Choose another folder.")
    book = FPDF(format="A4")
    book.set_creator(CREATOR)
    book.set_title("Our diary")
    book.set_margin(MARGIN)
    book.add_font("serif", fname=FONTS / "DejaVuSerif.ttf")
    book.add_font("sans", fname=FONTS / "DejaVuSans.ttf")
    book.set_fallback_fonts(["sans"])
    book.add_page()
    _text(book, "Our diary", "serif", 34, INK)
    for page in pages:
        _day(book, page, store)
    with atomic_write(file) as written:
        written.write(book.output())
    words = "".join(filter(None, (text for page in pages for text in (page.title, page.note, *page.names))))
    printable = {chr(code) for font in book.fonts.values() if isinstance(font, TTFFont) for code in font.cmap}
    lacking = "".join(sorted(set("".join(words.split())) - printable))
    remark = f"The PDF's fonts lack these characters: {lacking}. To keep them, print the HTML export."
    return file, [remark] if lacking else []


def _day(book: FPDF, page: Page, store: Store) -> None:
    book.ln(2 * GAP)
    if book.will_page_break(HEADING + TALLEST + CAPTION):
        book.add_page()
    _text(book, page.title or wording.long_date(page.day), "serif", 17, INK)
    dated = [wording.long_date(page.day)] if page.title else []
    _text(book, " · ".join([*dated, *wording.headline(page)]), "sans", 9, SOFT)
    _text(book, page.note or "", "serif", 11, INK)
    for row in _rows(page.pictures):
        shapes = [_shape(entry) for entry in row]
        height = min(TALLEST, (book.epw - GAP * (len(row) - 1)) / sum(shapes))
        if book.will_page_break(height + CAPTION):
            book.add_page()
        x, top = (book.w - height * sum(shapes) - GAP * (len(row) - 1)) / 2, book.y
        bottom = top
        for entry, shape in zip(row, shapes, strict=True):
            preview = io.BytesIO(store.get(keys.preview(entry.media.row.id)))
            book.image(preview, x, top, height * shape, height, alt_text=wording.description(entry.media))
            book.set_xy(x, top + height + 1)
            caption = " · ".join(
                filter(None, [wording.moment_label(entry.media), wording.sentence(entry.reasons)])
            )
            _text(book, caption, "sans", 7.5, SOFT, width=max(height * shape, 20))
            x, bottom = x + height * shape + GAP, max(bottom, book.y)
        book.set_y(bottom + 1)


def _rows(pictures: Sequence[Entry]) -> Iterator[list[Entry]]:
    row: list[Entry] = []
    for entry in pictures:
        row.append(entry)
        if sum(map(_shape, row)) >= FULL_ROW:
            yield row
            row = []
    if row:
        yield row


def _shape(entry: Entry) -> float:
    return float(entry.media.row.width / entry.media.row.height)


def _text(
    book: FPDF, text: str, font: str, size: float, colour: tuple[int, int, int], width: float = 0
) -> None:
    if text:
        book.set_font(font, size=size)
        book.set_text_color(*colour)
        book.multi_cell(width, size * 0.47, text, align="C", new_x="LMARGIN", new_y="NEXT")
        book.ln(2)
