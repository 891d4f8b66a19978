from typing import Any

import click

from fondly.cli._output import json_option, print_json, say, show
from fondly.cli._question import ask, question_options


@click.command()
@question_options
@json_option
def command(as_json: bool, **question: Any) -> None:
    """Show the pictures that tell each day, and why.

    WHEN is a day (2024-05-17), a month (2024-05), a year (2024) or a range (2024-05..2024-08).
    Without it, the whole diary is shown.
    """
    from fondly.diary.wording import headline, moment_label
    from fondly.wiring import Ports

    pages = ask(Ports(), **question)
    for page in pages:
        if as_json:
            print_json(page.as_json())
            continue
        show("  ".join(filter(None, [page.day.isoformat(), page.title, " · ".join(headline(page))])))
        if page.note:
            show(f"  {page.note}")
        for entry in page.pictures:
            show(f"  {entry.media.row.path}  {moment_label(entry.media)}\n      {', '.join(entry.reasons)}")
    if not pages:
        say("No pictures to show. `fondly media` lists what is there, and `fondly import FOLDER` adds more.")
