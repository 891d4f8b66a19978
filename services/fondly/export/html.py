"""The diary as pages that need no server, no script and no network."""

import itertools
from collections.abc import Sequence
from pathlib import Path

import jinja2

from fondly.diary import wording
from fondly.diary.page import MOOD_WORDS, Page
from fondly.export.folder import write_folder
from fondly.ports.store import Store

PICTURES = "pictures"
FULL_PAGE = 600  # pictures, after which the next year starts another file, so that a phone can open it


def write_html(pages: Sequence[Page], out: Path, store: Store) -> Path:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("fondly.export"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    volumes = _volumes(pages)
    years = {page.day.year: name for name, volume in volumes.items() for page in volume}
    context = {
        "years": years,
        "pictures": PICTURES,
        "words": wording,
        "moods": MOOD_WORDS,
        "everything": pages,
    }
    template = templates.get_template("diary.html")
    texts = {name: template.render(context, pages=volume, name=name) for name, volume in volumes.items()}
    write_folder(out, PICTURES, texts, pages, store)
    return out / "index.html"


def _volumes(pages: Sequence[Page]) -> dict[str, list[Page]]:
    """Whole years, newest first, by file name."""
    volume: list[Page] = []
    volumes = {"index.html": volume}
    for year, its_pages in itertools.groupby(reversed(pages), key=lambda page: page.day.year):
        if sum(len(page.pictures) for page in volume) >= FULL_PAGE:
            volume = volumes[f"{year}.html"] = []
        volume.extend(its_pages)
    return volumes
