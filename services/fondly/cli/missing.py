import click

from fondly.cli._output import json_option, print_json, say, show


@click.command()
@json_option
def command(as_json: bool) -> None:
    """List pictures whose files have gone from their folder.

    They stay in the diary. To find one again, import the folder that it moved to.
    """
    from fondly.intake.presence import missing
    from fondly.wiring import Ports

    with Ports().catalogue.read() as db:
        gone = missing(db)
    for item in gone:
        if as_json:
            print_json({"id": item.id, "path": item.path, "date": item.day})
        else:
            show(f"{item.day}  {item.path}")
    if not gone:
        say("No file was missing when its folder was last scanned.")
