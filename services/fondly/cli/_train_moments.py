"""`fondly train moments`."""

from pathlib import Path

import click

from fondly.cli._output import json_option, print_json, say, show
from fondly.errors import FondlyError


@click.command("moments")
@click.argument("labels", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--adopt", is_flag=True, help="Use the new forests for this library's videos from now on.")
@click.option(
    "--go-back", is_flag=True, help="Train nothing, and return to the forests that came with Fondly."
)
@click.option(
    "--exact", is_flag=True, help="Decode a CSV's videos in full, for the paper's exact gaze features."
)
@json_option
def command(labels: Path | None, adopt: bool, go_back: bool, exact: bool, as_json: bool) -> None:
    """Learn what partying and interest look like in your videos.

    Trains on the spans that members marked in the app, or on LABELS, a CSV like this:

    \b
      video,label,start,end
      party.mp4,partying,1:05,1:12
      party.mp4,interested,200,215.5

    Seconds outside the spans count as neither. Nothing changes until you add --adopt.
    """
    from fondly.measures.tables import GAZE_FEATURES, VOICE_FEATURES
    from fondly.scoring import estimators
    from fondly.training.moments import examples, fitting
    from fondly.wiring import Ports

    ports = Ports()
    if go_back:
        if labels or adopt:
            raise click.UsageError("--go-back takes no labels and no --adopt.")
        estimators.go_back(ports.store)
        say("This library uses the shipped forests again.")
        return
    say("Measuring the labelled videos...")
    videos = list(examples.from_csv(labels, exact=exact) if labels else examples.from_library(ports))
    shipped, trained = estimators.load_estimators(None), False
    for kind, names, baseline in zip(estimators.KINDS, (VOICE_FEATURES, GAZE_FEATURES), shipped, strict=True):
        table, marked = examples.training_set(videos, kind)
        yes, no = int(marked.sum()), int((~marked).sum())
        if min(yes, no) < fitting.FOLDS:
            say(
                f"{kind}: not trained. It has {yes} seconds marked and {no} not; it needs {fitting.FOLDS} of each."
            )
            continue
        fit, trained = fitting.fit(table, marked), True
        before = fitting.f_measure(marked[fit.rows], baseline.forest.likelihood(table[fit.rows]))
        features = [names[index] for index in fit.features]
        if adopt:
            estimators.adopt(ports.store, kind, fit.forest)
        if as_json:
            scores = {
                "f_measure": fit.f_measure,
                "f_measure_all": fit.f_measure_all,
                "f_measure_shipped": before,
            }
            print_json(
                {"label": kind, "marked": yes, "others": no, "features": features, **scores, "adopted": adopt}
            )
        else:
            show(f"{kind}: {yes} seconds marked, {no} not. Features: {', '.join(features)}.")
            show(
                f"  10-fold F-measure {fit.f_measure:.3f}; with all 12 {fit.f_measure_all:.3f}; shipped {before:.3f}"
            )
    if not trained:
        raise FondlyError("There are too few labelled seconds to train on.")
    say(
        "Adopted for videos analysed from now on. To undo: fondly train moments --go-back"
        if adopt
        else "To use these forests, run the same command with --adopt."
    )
