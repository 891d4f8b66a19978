"""`fondly invite`."""

from typing import Literal

import click

from fondly.cli._output import say


@click.command()
@click.option("--role", type=click.Choice(["admin", "member", "viewer"]), default="member", show_default=True)
def command(role: Literal["admin", "member", "viewer"]) -> None:
    """Print a link that makes one account in the app.

    Members upload and edit, viewers see only shared days, and admins also run Fondly.
    """
    from fondly.accounts import credentials
    from fondly.api.settings import WebSettings
    from fondly.wiring import Ports

    with Ports().catalogue.write() as db:
        secret = credentials.issue(db, "invitation", role)
    click.echo(WebSettings().link(f"/join/{secret}"))
    say("It works once, within a week. If the app is at another address, set FONDLY_PUBLIC_URL.")
