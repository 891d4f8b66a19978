"""The diary as one Markdown file."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from fondly.diary import wording
from fondly.diary.page import Page
from fondly.export.folder import write_folder
from fondly.ports.store import Store

PICTURES = "diary-pictures"
# What can begin markup anywhere in a line, and what can only at its start.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#!$]|^[-+=]|(?<=\d)[.)](?=\s|$)")


def write_markdown(pages: Sequence[Page], out: Path, store: Store) -> Path:
    blocks = ["# Our diary", *(block for page in pages for block in _blocks(page))]
    write_folder(out, PICTURES, {"diary.md": "\n\n".join(filter(None, blocks)) + "\n"}, pages, store)
    return out / "diary.md"


def escape(text: str) -> str:
    """One line of CommonMark that shows as this text."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _blocks(page: Page) -> Iterator[str]:
    yield "## " + escape(": ".join(filter(None, [wording.long_date(page.day), page.title])))
    yield escape(" · ".join(wording.headline(page)))
    yield from map(escape, (page.note or "").splitlines())
    for picture, reasons, _ in page.pictures:
        yield f"![{escape(wording.description(picture))}]({PICTURES}/{picture.row.id}.jpg)"
        yield escape(" · ".join(filter(None, [wording.moment_label(picture), wording.sentence(reasons)])))
