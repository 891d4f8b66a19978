"""What commands share: results on standard output, progress and remarks on standard error."""

import json
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from rich.progress import Progress

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def print_json(record: object) -> None:
    click.echo(json.dumps(record, default=str))


def printable(text: str) -> str:
    """Keeps a file's or a person's name from steering the terminal."""
    return "".join(c if c.isprintable() or c in "\n\u200d" else "\ufffd" for c in text)


def show(text: str) -> None:
    click.echo(printable(text))


def say(text: str) -> None:
    click.echo(printable(text), err=True)


def progress_bar() -> "Progress":
    from rich import progress
    from rich.console import Console

    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("left"),
        console=Console(stderr=True),
        transient=True,
    )
