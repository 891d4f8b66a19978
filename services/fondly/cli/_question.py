"""The options that `diary` and `export` share."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from fondly.ranking.methods import METHODS

if TYPE_CHECKING:
    from fondly.diary.page import Page
    from fondly.wiring import Ports

_OPTIONS = (
    click.argument("when", required=False),
    click.option("--summary", is_flag=True, help="Pick once over the whole range, not day by day."),
    click.option("--person", metavar="NAME", help="Only pictures of this member."),
    click.option("--count", type=click.IntRange(min=1), help="Pictures for each day, or for the summary."),
    click.option(
        "--method",
        type=click.Choice(METHODS),
        default="best",
        show_default=True,
        help="How to pick: our own way, REDES, or one of its three baselines.",
    ),
)


def question_options(function: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        function = option(function)
    return function


def ask(
    ports: "Ports", when: str | None, summary: bool, person: str | None, count: int | None, method: str
) -> "list[Page]":
    from fondly.diary.pages import Question, read_pages
    from fondly.diary.span import Span
    from fondly.people import members

    span = Span.parse(when)
    with ports.catalogue.read() as db:
        member = None if person is None else members.require(db, person).id
        return read_pages(db, span, Question(member, count, method, summary))
