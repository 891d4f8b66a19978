"""A video's scores over time, with its stills marked."""

from collections.abc import Sequence
from typing import IO

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MultipleLocator

from fondly.highlights.naming import clock
from fondly.scoring.timeline import Timeline

TICK_SECONDS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200)
MOST_TICKS = 12
ROWS = (
    ("Score", "score", "#c2410c"),
    ("Partying", "partying", "#be185d"),
    ("Interest", "interest", "#0f766e"),
)


def plot_timeline(timeline: Timeline, stills: Sequence[float], out: IO[bytes]) -> None:
    figure, length = Figure((12, 4.5), dpi=100), len(timeline.score)
    rows = figure.subplots(len(ROWS), sharex=True, height_ratios=(2, 1, 1))
    figure.subplots_adjust(left=0.055, right=0.975, top=0.94, bottom=0.08)
    for axes, (label, column, colour) in zip(rows, ROWS, strict=True):
        values = getattr(timeline, column)
        axes.fill_between(
            np.arange(length + 1), [*values, values[-1]], step="post", color=colour, alpha=0.75, lw=0
        )
        axes.set(xlim=(0, length), ylim=(0, 1.05), yticks=(0, 1), ylabel=label)
        axes.spines[["top", "right"]].set_visible(False)
    rows[0].vlines(stills, 0, 1.05, color="#1c1917", linewidth=1, linestyle=":")
    rows[0].plot(stills, [1.05] * len(stills), "v", color="#1c1917", clip_on=False)
    rows[-1].xaxis.set_major_locator(
        MultipleLocator(next(s for s in TICK_SECONDS if length / s <= MOST_TICKS))
    )
    rows[-1].xaxis.set_major_formatter(FuncFormatter(lambda seconds, _: clock(seconds)))
    FigureCanvasAgg(figure).print_png(out)  # type: ignore[no-untyped-call]
