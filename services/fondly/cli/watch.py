from pathlib import Path

import click

from fondly.cli._output import json_option, print_json, say, show


@click.group()
def command() -> None:
    """Keep importing from folders, network shares included, while `fondly serve` runs."""


@command.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--exclude", multiple=True, metavar="PATTERN", help="Leave out names or paths like 'Work/*'.")
@click.option("--private-to", metavar="ACCOUNT", help="Show its pictures to this member's account alone.")
def add(folder: Path, exclude: tuple[str, ...], private_to: str | None) -> None:
    """Watch FOLDER, or replace its exclusions and privacy."""
    import sqlalchemy as sa

    from fondly.catalogue.access import accounts
    from fondly.intake.watching import watch
    from fondly.wiring import Ports

    with Ports().catalogue.write() as db:
        ids = {row.name.casefold(): row.id for row in db.execute(sa.select(accounts))}
        if private_to is not None and private_to.casefold() not in ids:
            raise click.ClickException(f"No account is called {private_to!r}. `fondly invite` makes one.")
        watch(db, folder, exclude, private_to and ids[private_to.casefold()])
    say(f"Watching {folder.resolve()}. Its files are imported while `fondly serve` runs.")


@command.command()
@click.argument("folder", type=click.Path(path_type=Path))
def remove(folder: Path) -> None:
    """Stop watching FOLDER. Its pictures stay in the diary."""
    from fondly.intake.watching import unwatch
    from fondly.wiring import Ports

    with Ports().catalogue.write() as db:
        unwatch(db, folder)


@command.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the watched folders."""
    from fondly.intake.watching import is_online, watched
    from fondly.wiring import Ports

    with Ports().catalogue.read() as db:
        folders = watched(db)
    for folder, source in folders:
        online, private, exclude = is_online(folder), bool(source.private_to), source.exclude or []
        if as_json:
            print_json({"path": folder, "online": online, "private": private, "exclude": exclude})
        else:
            remarks = ["offline or empty"] * (not online) + ["private"] * private
            show("  ".join([str(folder), *remarks, *(f"without {pattern}" for pattern in exclude)]))
