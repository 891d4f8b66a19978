from functools import partial
from pathlib import Path

import click

from fondly.cli._output import progress_bar, say


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Fill an empty library from a backup.

    The library may have other back ends than the one that was saved, which is how to move to PostgreSQL and S3.
    """
    from fondly.backup import restore
    from fondly.wiring import Ports

    with progress_bar() as bar:
        objects = restore(Ports(), file, partial(bar.track, description="Restoring"))
    say(f"Restored the catalogue and {objects} stored files.")
