"""What the product really has, to hold the deployment files against."""

import click

from fondly.api.settings import WebSettings
from fondly.bus.settings import BusSettings
from fondly.cli import main
from fondly.settings import Settings

SETTINGS = {
    f"FONDLY_{name.upper()}" for kind in (Settings, BusSettings, WebSettings) for name in kind.model_fields
}


def parse(arguments):
    """The command's parameters. Raises if the command line would refuse them, paths apart."""
    name, *rest = arguments
    command = main.get_command(click.Context(main), name)
    assert command, f"There is no `fondly {name}`."
    return command.make_context(name, [part.replace("/photos", "/") for part in rest]).params


def unknown_settings(names):
    return {name for name in names if name.startswith("FONDLY_")} - SETTINGS
