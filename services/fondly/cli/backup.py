from functools import partial
from pathlib import Path

import click

from fondly.cli._output import progress_bar, say


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Save the whole library to one file.

    It holds everything people entered, every uploaded original, and the previews and stills. It does not
    hold the folders that were imported in place: back those up as you do now.
    """
    from fondly.backup import back_up
    from fondly.wiring import Ports

    with progress_bar() as bar:
        objects = back_up(Ports(), file, partial(bar.track, description="Saving"))
    say(f"Saved the catalogue and {objects} stored files to {file}. It is not encrypted, so keep it safe.")
