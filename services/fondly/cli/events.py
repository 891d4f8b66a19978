import re
from contextlib import suppress
from typing import Any

import click

from fondly.cli._output import json_option, print_json, show


@click.command()
@click.option("--past", is_flag=True, help="Begin with the oldest event that is kept, and not with the next.")
@click.option("--no-follow", is_flag=True, help="Print what is there and stop.")
@click.option("--durable", metavar="NAME", help="Go on from where NAME last stopped. Needs a bus.")
@json_option
def command(past: bool, no_follow: bool, durable: str | None, as_json: bool) -> None:
    """Follow the public events, until Ctrl-C.

    Reads the bus in FONDLY_NATS_URL, for which the subscriber account is enough, or else the library.
    """
    import asyncio

    from fondly.bus.following import follow_bus, follow_outbox
    from fondly.wiring import Ports

    if durable is not None and not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", durable):
        raise click.BadParameter("use letters, digits, - and _.", param_hint="--durable")
    ports, tell = Ports(), print_json if as_json else _describe
    past = past or no_follow or bool(durable)
    with suppress(KeyboardInterrupt):
        if ports.settings.nats_url:
            asyncio.run(follow_bus(ports.settings, tell, past=past, follow=not no_follow, durable=durable))
        elif durable:
            raise click.UsageError("--durable needs a bus. Set FONDLY_NATS_URL.")
        else:
            follow_outbox(ports.catalogue, tell, past=past, follow=not no_follow)


def _describe(event: dict[str, Any]) -> None:
    data = (f"{name}={','.join(v) if isinstance(v, list) else v}" for name, v in event["data"].items())
    show(f"{event['time'][:19]}Z  {event['type']}  {' '.join(data)}")
