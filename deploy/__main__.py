"""Runs Fondly's services and servers on this machine, without Docker: `python -m deploy --help`."""

import os
import shlex
import time

import click

from deploy import passwords, programs
from deploy.stack import LOCAL_FOLDER, Stack


@click.group(help=__doc__)
def main() -> None: ...


@main.command()
def servers() -> None:
    """Find or fetch nats-server, MinIO and PostgreSQL."""
    for program in (programs.nats_server, programs.minio, programs.postgres):
        click.echo(program())


@main.command()
def up() -> None:
    """Start whatever is not running, on loopback."""
    stack = Stack(LOCAL_FOLDER)
    exports = stack.settings | {"SUBSCRIBER_URL": stack.nats_url("subscriber")}
    passwords.write_private(
        LOCAL_FOLDER / "env", "".join(f"export {k}={shlex.quote(v)}\n" for k, v in exports.items())
    )
    try:
        stack.up()
    except (RuntimeError, TimeoutError) as error:
        raise click.ClickException(f"{error}\n`make down` stops what did start.") from None
    folder = os.path.relpath(LOCAL_FOLDER)
    click.echo(f"Fondly is at {stack.url()}. Its logs are in {folder}/logs.")
    click.echo(f"For the command line:  . {folder}/env")
    click.echo("To sign up as admin:   .venv/bin/fondly invite --role admin")


@main.command()
def down() -> None:
    """Stop everything, and keep the data."""
    if LOCAL_FOLDER.exists():
        Stack(LOCAL_FOLDER).down()


@main.command()
@click.option(
    "--watch", default=0.0, metavar="SECONDS", help="Look for this long, and show each part's highest."
)
def status(watch: float) -> None:
    """List each part with the resident memory of its processes."""
    stack, until = Stack(LOCAL_FOLDER), time.monotonic() + watch
    parts = stack.daemons | stack.services
    highest = {name: part.megabytes() for name, part in parts.items()}
    while time.monotonic() < until:
        time.sleep(0.5)
        highest = {name: max(highest[name], part.megabytes()) for name, part in parts.items()}
    for name, megabytes in (highest | {"total": sum(highest.values())}).items():
        click.echo(f"{name:<16}{f'{megabytes:5.0f} MB' if megabytes else 'stopped'}")


if __name__ == "__main__":
    main()
