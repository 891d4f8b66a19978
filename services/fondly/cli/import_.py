import uuid
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fondly.cli._output import json_option, print_json, say

if TYPE_CHECKING:
    from fondly.intake.folders import Tally
    from fondly.wiring import Ports


@click.command("import")
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False)
)
@click.option(
    "--exclude", metavar="PATTERN", multiple=True, help="Leave out names like this, such as 'Scans*'."
)
@json_option
def command(paths: tuple[Path, ...], exclude: tuple[str, ...], as_json: bool) -> None:
    """Add photos, videos, folders and Takeout zips, and pick each day's pictures.

    Originals are never changed. Stop it at any time: the next run carries on, and what is already in costs
    nothing. A bad file is listed with its reason, and the rest go on.
    """
    from fondly import logs
    from fondly.cli._importing import run_import
    from fondly.wiring import Ports

    logs.configure("warning")
    ports, batch = Ports(), uuid.uuid4().hex
    try:
        tally = run_import(ports, paths, batch, exclude)
    except KeyboardInterrupt:
        say("Stopped. Nothing is lost: run the same command to carry on.")
        raise SystemExit(130) from None
    counts = _summarise(ports, batch, tally)
    if as_json:
        print_json(counts)


def _summarise(ports: "Ports", batch: str, tally: "Tally") -> dict[str, int]:
    from fondly.catalogue import batches, failures
    from fondly.catalogue.entered import people

    with ports.catalogue.read() as db:
        outcomes, detectors = batches.outcomes(db, batch), batches.detectors(db, batch)
        for failure in failures.listed(db, batch=batch):
            say(f"Failed: {failure.path}: {failure.reason}")
        anybody = db.execute(people.select().limit(1)).first()
    for path in tally.unfinished:
        say(f"Still being written, so left for the next import: {path}")
    counts = {
        "imported": outcomes["imported"],
        "duplicates": outcomes["duplicate"] + tally.unchanged,
        "skipped": outcomes["skipped"] + tally.skipped + len(tally.unfinished),
        "failed": outcomes["failed"],
    }
    say(
        "Imported {imported}, already there {duplicates}, skipped {skipped}, failed {failed}.".format(
            **counts
        )
    )
    if detectors:
        say(f"Face detector: {', '.join(sorted(detectors))}.")
    if tally.missing:
        say(f"{tally.missing} files are no longer where they were. `fondly missing` lists them.")
    if counts["imported"] or counts["duplicates"]:
        say("\nNext:\n  fondly export --out diary         write the diary as a page to open")
        say("  fondly serve                      read and edit it in the app")
        if not anybody:
            say("  fondly people add NAME PHOTO...   have your family recognised")
    return counts
