"""Writing an export for a download. It reads users' files, so it runs only through `isolation`."""

from pathlib import Path

from fondly.catalogue.visibility import Audience
from fondly.diary.pages import Question, read_pages
from fondly.diary.span import Span
from fondly.errors import FondlyError
from fondly.export.formats import export
from fondly.wiring import Ports


def write_export(
    ports: Ports, span: Span, question: Question, audience: Audience, out: Path, form: str, location: bool
) -> Path:
    with ports.catalogue.read() as db:
        pages = [] if form == "originals" else read_pages(db, span, question, audience)
    if not pages and form != "originals":
        raise FondlyError("The diary has nothing for that time.")
    written = export(ports, pages, out, form, location=location, span=span, audience=audience)
    if not written.pictures and form == "originals":
        raise FondlyError("No uploads are from that time.")
    if written.remarks:
        (out / "remarks.txt").write_text("\n".join(written.remarks), errors="replace")
    return written.path
