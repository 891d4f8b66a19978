"""`fondly train emotion`."""

import importlib.util
import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fondly.cli._output import json_option, print_json, progress_bar, say, show
from fondly.errors import BadFile, FondlyError
from fondly.training.emotion import architectures as offered

if TYPE_CHECKING:
    from fondly.training.emotion.examples import Example
    from fondly.training.emotion.labelled import Labelled
    from fondly.vision.detector import Detector

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
POSITIVE = click.FloatRange(0, min_open=True)
LISTED = 5  # files that were left out, by name


@click.command("emotion")
@click.argument("folder", type=FOLDER)
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="A new folder.")
@click.option("--validation", type=FOLDER, help="Faces to calibrate on.  [default: 10% of FOLDER]")
@click.option("--test", type=FOLDER, help="Faces to report on.  [default: 20% of FOLDER]")
@click.option(
    "--architecture", type=click.Choice(offered.ARCHITECTURES), default=offered.OURS, show_default=True
)
@click.option(
    "--freeze",
    type=click.Choice(list(offered.FROZEN_BLOCKS)),
    help="A VGG's blocks to leave as they are.  [default: all-but-4-5 for slim-vgg16, else none]",
)
@click.option("--from-scratch", is_flag=True, help="Start a VGG from random weights, with no download.")
@click.option(
    "--size", type=click.IntRange(48, 224), help="Input pixels of the paper's networks.  [default: 48]"
)
@click.option("--epochs", type=click.IntRange(1), help="[default: 20 for ours, 100 for the paper's]")
@click.option("--minutes", type=POSITIVE, help="Fit the schedule into this time, if the epochs take longer.")
@click.option("--learning-rate", type=POSITIVE, help="[default: 7e-4 for ours, 1e-4 for the paper's]")
@click.option("--limit", type=click.IntRange(1), help="Use at most this many faces in all, for a trial.")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, show_default=True)
@click.option("--finish", is_flag=True, help="Don't train: export and report the checkpoint that is in OUT.")
@json_option
def command(
    folder: Path,
    out: Path,
    validation: Path | None,
    test: Path | None,
    architecture: str,
    freeze: str | None,
    from_scratch: bool,
    size: int | None,
    epochs: int | None,
    minutes: float | None,
    learning_rate: float | None,
    limit: int | None,
    seed: int,
    finish: bool,
    as_json: bool,
) -> None:
    """Train an expression classifier on a FOLDER of labelled faces.

    FOLDER holds a sub-folder of pictures for each expression, or a labels.csv with the columns `file` and
    `label`. OUT gets the model as ONNX and as a SavedModel, a report, the curves and the confusion matrix.
    Needs Fondly's `train` extra.
    """
    from fondly.settings import load_settings
    from fondly.training.emotion.sets import divide
    from fondly.vision.detector import load_detector

    ours = architecture == offered.OURS
    if ((freeze or from_scratch) and architecture not in offered.VGGS) or (size and ours):
        raise click.UsageError("--freeze and --from-scratch are for the VGGs, and --size also for AlexNet.")
    parts = divide(folder, validation, test, limit, seed)
    _check_out(out, finish)
    settings = load_settings()
    _start_tensorflow(settings.workers)
    from fondly.training.emotion import figures, fit, run

    detector = load_detector(settings)
    sets = run.Sets(*(_examples(*named, detector) for named in zip(run.Sets._fields, parts, strict=True)))
    if not finish:
        usual = "all-but-4-5" if architecture == "slim-vgg16" and not from_scratch else "none"
        design = run.Design(architecture, freeze or usual, size or 48, not from_scratch)
        rate = learning_rate or (offered.OUR_LEARNING_RATE if ours else offered.PAPER_LEARNING_RATE)
        schedule = fit.Schedule(
            rate, epochs or (offered.OUR_EPOCHS if ours else offered.PAPER_EPOCHS), minutes, seed
        )
        out.mkdir(parents=True, exist_ok=True)
        with progress_bar() as bar:
            task = bar.add_task("Training", total=1)
            run.train(
                design, sets, schedule, settings.models, out, lambda done: bar.update(task, completed=done)
            )
    report = run.finish(sets, out)
    if as_json:
        print_json(report)
    else:
        show(f"Accuracy {report['accuracy']:.1%} on {report['faces']:,} test faces")
        show("\n".join(figures.table(report)))
    say(f"To use this model, set FONDLY_EMOTION_MODEL={(out / 'manifest.toml').resolve()}")


def _check_out(out: Path, finish: bool) -> None:
    if finish and not (out / "model.keras").exists():
        raise FondlyError(f"{out} holds no checkpoint to finish.")
    if not finish and out.exists() and any(out.iterdir()):
        raise FondlyError(
            f"{out} is not empty. Choose a new folder, or add --finish to export a stopped run."
        )


def _start_tensorflow(threads: int) -> None:
    if importlib.util.find_spec("tensorflow") is None:
        raise FondlyError("Training needs TensorFlow. Install Fondly with its `train` extra.")
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "2")
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "1")  # off by default on most AMD processors
    os.environ.setdefault("TF_NUM_INTRAOP_THREADS", str(threads))
    os.environ.setdefault("TF_NUM_INTEROP_THREADS", "1")


def _examples(name: str, faces: "list[Labelled]", detector: "Detector") -> "list[Example]":
    from fondly.training.emotion.examples import example

    examples, faults = [], []
    with progress_bar() as bar:
        for face in bar.track(faces, description=f"Aligning the {name} faces"):
            try:
                examples.append(example(face, detector))
            except BadFile as fault:
                faults.append(f"  {face.path}: {fault}")
    if faults:
        say("\n".join([f"Left out {len(faults):,} of the {name} files:", *faults[:LISTED]]))
    if not examples:
        raise FondlyError(f"There are no {name} faces. Give at least ten pictures of each expression.")
    return examples
