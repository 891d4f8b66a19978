from pathlib import Path
from typing import Any

import click

from fondly.cli._output import json_option, print_json, say
from fondly.cli._question import ask, question_options

FORMATS = ("html", "markdown", "pdf", "photos", "sidecars", "originals")


@click.command()
@question_options
@click.option(
    "--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder to write."
)
@click.option("--format", "form", type=click.Choice(FORMATS), default="html", show_default=True)
@click.option(
    "--location", is_flag=True, help="Keep where pictures were taken. Originals that tell it need this."
)
@json_option
def command(out: Path, form: str, location: bool, as_json: bool, **question: Any) -> None:
    """Write the diary in a form that needs no Fondly.

    \b
    html       pages that work offline and on a phone
    markdown   one file, with its pictures
    pdf        a printable book
    photos     copies of the picks, tagged with names and expressions
    sidecars   the same tags as XMP files
    originals  every uploaded original, in dated folders

    WHEN is a day, month, year or FROM..TO, as for `fondly diary`.
    """
    from fondly.diary.span import Span
    from fondly.errors import FondlyError
    from fondly.export.formats import export
    from fondly.wiring import Ports

    ports = Ports()
    pages = [] if form == "originals" else ask(ports, **question)
    if not pages and form in ("pdf", "photos", "sidecars"):
        raise FondlyError("There are no pictures to export. `fondly media` lists what is there.")
    written = export(ports, pages, out, form, location=location, span=Span.parse(question["when"]))
    for remark in written.remarks:
        say(remark)
    if as_json:
        print_json({"path": str(written.path), "days": len(pages), "pictures": written.pictures})
    say(f"Wrote {written.pictures} pictures. Open {written.path.resolve().as_uri()}")
