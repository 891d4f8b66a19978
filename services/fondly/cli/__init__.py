"""The command line: one module for each command, named after it and holding it as `command`.

Every module is imported for `--help`, so each imports what is slow inside its function.
"""

import importlib
import os
import pkgutil

import click

from fondly.cli._output import printable
from fondly.errors import as_fondly_error


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(
            module.name.rstrip("_") for module in pkgutil.iter_modules(__path__) if module.name[0] != "_"
        )

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"{__name__}.{'import_' if cmd_name == 'import' else cmd_name}")
        command: click.Command = module.command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Exception as error:
            if known := as_fondly_error(error):
                raise click.ClickException(printable(str(known))) from None
            raise


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="fondly")
def main() -> None:
    """Turn your family's photos and videos into a diary.

    \b
    To start:
      fondly import ~/Pictures
      fondly export --out diary

    The library is kept in FONDLY_LIBRARY (default: your data folder). Originals are never changed.
    """
    os.environ.setdefault(
        "OPENBLAS_NUM_THREADS", "1"
    )  # its idle threads spin, and the workers need the cores
