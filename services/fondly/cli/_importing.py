"""An import from start to finish, with its progress on show."""

import time
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from rich.progress import Progress

from fondly.catalogue import ledger, pauses
from fondly.cli._output import progress_bar, say
from fondly.errors import FondlyError, Outage, as_fondly_error
from fondly.intake.folders import Tally, add_paths
from fondly.runners.embedded import EmbeddedRunner
from fondly.selection.upkeep import Upkeep
from fondly.wiring import Ports

POLL_SECONDS = 0.2
STALLED_SECONDS = 90  # without progress, after which the user is told where to look
# What is owed, in photos' worth: a file still has its analysis ahead, and a video takes a while.
COSTS = {"file": 1.2, "photo": 1.0, "video": 20.0}


def run_import(ports: Ports, paths: Sequence[Path], batch: str, exclude: Sequence[str]) -> Tally:
    """Analysis starts with the first file that is found. It also finishes what an earlier run left."""
    settings = ports.settings
    with nullcontext() if settings.nats_url else EmbeddedRunner(ports) as runner, progress_bar() as bar:
        looking = bar.add_task("Looking", total=None)
        tally = add_paths(
            paths,
            catalogue=ports.catalogue,
            store=ports.store,
            settings=settings,
            batch=batch,
            exclude=exclude,
            progress=lambda files: bar.update(looking, description=f"Looking: {files} files"),
        )
        bar.remove_task(looking)
        _wait(ports, runner, bar)
        bar.add_task("Picking", total=None)
        Upkeep(ports).finish()
    return tally


def _wait(ports: Ports, runner: EmbeddedRunner | None, bar: Progress) -> None:
    task, most, last, moved_at = bar.add_task("Analysing"), 0.0, None, time.monotonic()
    while True:
        if runner and runner.trouble:
            raise runner.trouble
        owed = _owed(ports)
        if owed is not None and not any(owed.values()):
            return bar.remove_task(task)
        if owed and owed != last:
            left = sum(COSTS[lane] * count for lane, count in owed.items())
            most, last, moved_at = max(most, left), owed, time.monotonic()
            bar.update(
                task, total=most, completed=most - left, description=f"Analysing: {sum(owed.values())} to go"
            )
        elif runner is None and time.monotonic() - moved_at > STALLED_SECONDS:
            say(
                "Still waiting for the services. If this is no long video, `fondly doctor` tells what is down."
            )
            moved_at = float("inf")
        time.sleep(POLL_SECONDS)


def _owed(ports: Ports) -> dict[ledger.Lane, int] | None:
    """None while a deployment's catalogue is away: the services will carry on when it is back."""
    try:
        with ports.catalogue.read() as db:
            owed, paused = ledger.depth(db), pauses.paused(db)
    except Exception as error:
        if ports.settings.nats_url and isinstance(as_fondly_error(error), Outage):
            return None
        raise
    if paused and any(owed.values()):
        stages = ", ".join(sorted(paused))
        raise FondlyError(f"The files are added, and will be analysed when an admin resumes: {stages}.")
    return owed
