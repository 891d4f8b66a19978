"""Imports many small files into a throwaway stack while killing its parts at random, and counts the losses."""

import random
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import click

from deploy.chaos import DRAIN_SECONDS, Witness
from deploy.processes import wait_for
from deploy.stack import Stack
from deploy.tiny_media import write_folder

VIDEO_SHARE = 0.03
QUICK_RECOVERY = {"FONDLY_ACK_SECONDS": "4", "FONDLY_WORKERS": "1"}
LONGEST_GAP_SECONDS = 10.0  # between kills; they come sooner if the work goes faster


def soak(witness: Witness, folder: Path, files: int, kills: int, rng: random.Random) -> int:
    """Returns how many of the kills struck while work was owed."""
    videos = round(files * VIDEO_SHARE)
    witness.feed(write_folder(folder, photos=files - videos, videos=videos))
    parts = [*witness.stack.services, *witness.stack.daemons]
    victims = rng.sample(parts * -(-kills // len(parts)), kills)
    struck = 0
    for number, victim in enumerate(victims, start=1):
        left = files * (1 - number / (kills * 1.25))  # the last kill is due with a fifth still to do
        with suppress(TimeoutError):
            wait_for(lambda: witness.owed() <= left, "progress", rng.uniform(0, LONGEST_GAP_SECONDS))  # noqa: B023
        owed = witness.owed()
        click.echo(f"kill {number}: {victim}, with {owed} jobs owed", err=True)
        witness.kill(victim)
        struck += owed > 0
    return struck


def seconds_to_rest(witness: Witness) -> float | None:
    """None if it doesn't come to rest."""
    start = time.monotonic()
    try:
        witness.await_rest(DRAIN_SECONDS)
    except TimeoutError:
        return None
    return time.monotonic() - start


@click.command(help=__doc__)
@click.option("--files", default=1000, show_default=True)
@click.option("--kills", default=50, show_default=True)
@click.option("--seed", type=int, default=lambda: int(time.time()), help="Of the order of the kills.")
def main(files: int, kills: int, seed: int) -> None:
    with tempfile.TemporaryDirectory(prefix="fondly-soak-") as folder:
        stack = Stack(Path(folder, "stack"), QUICK_RECOVERY)
        try:
            stack.up()
            witness = Witness(stack)
            struck = soak(witness, Path(folder, "media"), files, kills, random.Random(seed))
            rest, losses = seconds_to_rest(witness), witness.losses()
        finally:
            stack.kill()
    click.echo(f"{files} files, {kills} kills ({struck} in mid-import), seed {seed}")
    click.echo("never came to rest" if rest is None else f"at rest {rest:.0f} s after the last kill")
    for name, lost in zip(("files lost", "duplicates", "events lost"), losses, strict=True):
        click.echo(" ".join([f"{name}: {len(lost)}", *lost[:5]]))
    sys.exit(rest is None or any(losses))


if __name__ == "__main__":
    main()
