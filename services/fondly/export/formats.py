"""Every form of export, by name. Each is imported only when it is asked for."""

from collections.abc import Sequence
from pathlib import Path

from fondly.catalogue.visibility import HOUSEHOLD, Audience
from fondly.diary.page import Page
from fondly.diary.span import Span
from fondly.errors import FondlyError, as_fondly_error
from fondly.export.shelf import Written
from fondly.wiring import Ports


def export(
    ports: Ports,
    pages: Sequence[Page],
    out: Path,
    form: str,
    *,
    location: bool,
    span: Span,
    audience: Audience = HOUSEHOLD,
) -> Written:
    """`originals` takes everything in the span; the others take the pages."""
    pictures = sum(len(page.pictures) for page in pages)
    try:
        match form:
            case "html":
                from fondly.export.html import write_html

                return Written(write_html(pages, out, ports.store), pictures)
            case "markdown":
                from fondly.export.markdown import write_markdown

                return Written(write_markdown(pages, out, ports.store), pictures)
            case "pdf":
                from fondly.export.pdf import write_pdf

                file, remarks = write_pdf(pages, out, ports.store)
                return Written(file, pictures, remarks)
            case "photos":
                from fondly.export.tagged import write_tagged

                return write_tagged(ports, pages, out, location=location)
            case "sidecars":
                from fondly.export.sidecars import write_sidecars

                return write_sidecars(ports, pages, out, location=location)
            case "originals":
                from fondly.export.originals import write_originals

                return write_originals(ports, span, out, location=location, audience=audience)
    except OSError as error:
        raise as_fondly_error(error) or FondlyError(f"{out} can't be written to: {error.strerror}.") from None
    raise FondlyError(f"There is no export format called {form!r}.")
