import click

from fondly.cli import _train_emotion, _train_moments


@click.group(commands={"emotion": _train_emotion.command, "moments": _train_moments.command})
def command() -> None:
    """Train the emotion network or the moment forests on your own labels."""
