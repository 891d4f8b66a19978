import click

from fondly.cli._output import json_option, print_json, say, show


@click.group()
def command() -> None:
    """Correct a camera whose clock was wrong or in another zone."""


@command.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the cameras, with their files and shifts."""
    from fondly.intake.clocks import cameras, spelled
    from fondly.wiring import Ports

    with Ports().catalogue.read() as db:
        found = cameras(db)
    for camera, files, seconds in found:
        if as_json:
            print_json({"camera": camera, "files": files, "shift_seconds": seconds})
        else:
            show(f"{files:7}  {camera}  {spelled(seconds) if seconds else ''}".rstrip())


@command.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("camera")
@click.argument("by")
def shift(camera: str, by: str) -> None:
    """Shift every picture of CAMERA, past and future, BY a time such as +6h, -1h30m or +365d.

    It replaces any earlier shift, so 0 undoes it. No file is changed.
    """
    from fondly.intake.clocks import parse_shift, set_shift, spelled
    from fondly.wiring import Ports

    seconds = parse_shift(by)
    with Ports().catalogue.write() as db:
        camera = set_shift(db, camera, seconds)
    say(f"Pictures from {camera} are now dated {spelled(seconds)} from what its clock said.")
