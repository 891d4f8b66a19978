"""`fondly password`."""

import click

from fondly.cli._output import say
from fondly.errors import FondlyError


@click.command()
@click.argument("name")
def command(name: str) -> None:
    """Print a link that sets a new password for an account."""
    from fondly.accounts import credentials, roster
    from fondly.api.settings import WebSettings
    from fondly.wiring import Ports

    with Ports().catalogue.write() as db:
        account = roster.find(db, name)
        if account is None:
            known = ", ".join(row.name for row in roster.everyone(db)) or "none yet"
            raise FondlyError(f"No account is called {name!r}. The accounts are: {known}.")
        secret = credentials.issue(db, "reset", account.role, account=account.id)
    click.echo(WebSettings().link(f"/join/{secret}"))
    say("It works once, within a day. If the app is at another address, set FONDLY_PUBLIC_URL.")
