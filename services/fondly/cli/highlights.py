"""`fondly highlights`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from fondly.cli._output import json_option, print_json, printable, progress_bar, say, show
from fondly.errors import BadFile, FondlyError

if TYPE_CHECKING:
    from fondly.highlights.pipeline import Highlighter
    from fondly.scoring.stills import Cut, Wish


@click.command()
@click.argument("videos", nargs=-1, required=True, metavar="VIDEO...", type=click.Path(path_type=Path))
@click.option(
    "--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder to write to."
)
@click.option(
    "--count",
    type=click.IntRange(1, 1000),
    help="The most stills for each video. Default: 1 for a short clip, 3 for a minute, 15 for 20 minutes.",
)
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    help="The lowest score to keep. Default: 0.5 for paper, none for best.",
)
@click.option(
    "--method",
    type=click.Choice(["best", "paper"]),
    default="best",
    show_default=True,
    help="best: laughter, smiles, no blur, no repeats. paper: loudness and a steady gaze alone.",
)
@json_option
def command(
    videos: tuple[Path, ...],
    out: Path,
    count: int | None,
    threshold: float | None,
    method: str,
    as_json: bool,
) -> None:
    """Cut the best stills from videos.

    Writes full-size JPEGs, and a plot of each video's scores over time. It needs no library.
    Exits 1 if any video could not be read; the others are still done.
    """
    from fondly.highlights.naming import stems
    from fondly.highlights.pipeline import Highlighter
    from fondly.scoring.stills import Wish
    from fondly.wiring import Ports

    highlighter, written, failed = Highlighter(Ports(), paper=method == "paper"), 0, 0
    for video, stem in stems(videos).items():
        try:
            out.mkdir(parents=True, exist_ok=True)
            written += _cut(highlighter, video, Wish(count, threshold), out, stem, as_json)
        except BadFile as error:
            failed += 1
            say(f"{video}: {error}")
        except OSError as error:
            raise FondlyError(f"{error.filename or out}: {error.strerror}.") from None
    say(f"Wrote {written} still{'s' * (written != 1)} to {out}.")
    if failed:
        raise SystemExit(1)


def _cut(highlighter: "Highlighter", video: Path, wish: "Wish", out: Path, stem: str, as_json: bool) -> int:
    from fondly.highlights.naming import still_name

    stills = []
    bar = progress_bar()
    bar.disable = not bar.console.is_terminal
    with bar:
        task = bar.add_task(printable(video.name), total=1)
        found = highlighter.find(video, wish, lambda share: bar.update(task, completed=share))
        for cut in found.cuts:
            (file := out / still_name(stem, cut.seconds)).write_bytes(cut.jpeg)
            stills.append((cut._replace(jpeg=b""), file))
    for cut, file in stills:
        _report(video, cut, file, as_json)
    if not stills:
        say(f"{video}: no still. Nothing reached the threshold, or all that was looked at is black or blank.")
    elif found.sound.remark:
        say(f"{video}: {found.sound.remark}")
    if 0 < len(stills) < (wish.count or 0):
        say(
            f"{video}: {len(stills)} of the {wish.count} asked for. The rest would be repeats, flawed or too weak."
        )

    from fondly.highlights.plot import plot_timeline

    with (out / f"{stem}-timeline.png").open("wb") as plot:
        plot_timeline(found.timeline, [cut.seconds for cut, _ in stills], plot)
    return len(stills)


def _report(video: Path, cut: "Cut", file: Path, as_json: bool) -> None:
    from fondly.highlights.naming import clock

    reasons = (*cut.cues, *cut.looks)
    if as_json:
        scores = {name: round(getattr(cut, name), 4) for name in ("score", "partying", "interest")}
        print_json(
            {"video": video, "time": round(cut.seconds, 3), "file": file, **scores, "reasons": reasons}
        )
    else:
        show(f"{clock(cut.seconds):>7}  {cut.score:.2f}  {file}  ({'; '.join(reasons)})")
