"""`fondly token`."""

import click

from fondly.cli._output import say


@click.command()
@click.option("--label", default="command line", help="What the admin page lists it as.")
def command(label: str) -> None:
    """Print a new admin token for the HTTP API."""
    from fondly.accounts import credentials
    from fondly.wiring import Ports

    with Ports().catalogue.write() as db:
        token = credentials.issue(db, "token", "admin", label=label)
    click.echo(token)
    say("Send it as `Authorization: Bearer TOKEN`. It can't be shown again; revoke it on the admin page.")
