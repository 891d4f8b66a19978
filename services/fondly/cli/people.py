from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fondly.cli._output import json_option, print_json, say, show

if TYPE_CHECKING:
    from fondly.wiring import Ports

DAYS_AT_ONCE = 50  # older days are picked again when they are read, or by the next import or server

born_option = click.option(
    "--born", type=click.DateTime(["%Y-%m-%d"]), help="Their birth date. Nobody is recognised before it."
)


@click.group()
def command() -> None:
    """Register the family's members, so that they are recognised."""


@command.command()
@click.argument("name")
@click.argument(
    "photos", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@born_option
@json_option
def add(name: str, photos: tuple[Path, ...], born: datetime | None, as_json: bool) -> None:
    """Register a member from photos of them, and name them in what is already imported.

    Three or more photos work best, from different years for a child. Run it again to add more.
    """
    from fondly.people.registering import register
    from fondly.wiring import Ports

    ports = Ports()
    with ExitStack() as stack:
        files = [
            (str(path), stack.enter_context(ports.store.open(path.resolve().as_uri()))) for path in photos
        ]
        registered = register(ports, name, files, born and born.date())
    for remark in registered.remarks:
        say(remark)
    _report(ports, registered.person, as_json)


@command.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the members, and how many pictures show each."""
    from fondly.people import members
    from fondly.wiring import Ports

    with Ports().catalogue.read() as db:
        everyone = members.everyone(db)
    for person in everyone:
        if as_json:
            print_json(person._asdict())
        else:
            show(f"{person.name}  {'hidden' if person.hidden else f'{person.pictures} pictures'}")
    if not everyone:
        say("Nobody is registered yet. Try `fondly people add NAME PHOTO...`, or `fondly people groups`.")


@command.command()
@json_option
def groups(as_json: bool) -> None:
    """List the unnamed faces that recur. Name one with `fondly people name`."""
    from fondly.people.groups import unnamed_groups
    from fondly.wiring import Ports

    ports = Ports()
    with ports.catalogue.read() as db:
        found = unnamed_groups(db, ports.settings)
    for group in found:
        if as_json:
            print_json({"group": group.id, "faces": [face._asdict() for face in group.faces]})
        else:
            show(
                f"{group.id}  {len(group.faces)} faces, as in {', '.join(face.path for face in group.faces[:3])}"
            )
    if not found:
        say("No unnamed face recurs.")


@command.command("name")
@click.argument("group")
@click.argument("name")
@json_option
def name_(group: str, name: str, as_json: bool) -> None:
    """Name a group from `fondly people groups`."""
    from fondly.people.groups import name_group
    from fondly.wiring import Ports

    ports = Ports()
    _report(ports, name_group(ports.catalogue, ports.settings, group, name), as_json)


@command.command()
@click.argument("name")
@click.confirmation_option(prompt="Remove their name, portraits and face data for good?")
def forget(name: str) -> None:
    """Remove a member's name, portraits and face data. Their pictures stay."""
    from fondly.people import members
    from fondly.wiring import Ports

    with Ports().catalogue.write() as db:
        members.forget(db, members.require(db, name).id)
    say(f"{name} is forgotten.")


def _report(ports: "Ports", person: str, as_json: bool) -> None:
    from fondly.people import members
    from fondly.selection.upkeep import Upkeep

    Upkeep(ports).finish(most_days=DAYS_AT_ONCE)
    with ports.catalogue.read() as db:
        (member,) = members.everyone(db, only=person)
    if as_json:
        print_json(member._asdict())
    say(f"{member.name} is registered, and is in {member.pictures} of the pictures so far.")
