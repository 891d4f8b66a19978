"""The stills of one video, by either method."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import BinaryIO, NamedTuple

import numpy as np

from fondly.measures.tables import Sight
from fondly.media.frames import open_frames
from fondly.media.video import VideoFacts
from fondly.scoring.choosing import choose, cues_for, score_of
from fondly.scoring.judging import Judge
from fondly.scoring.looking import look_at
from fondly.scoring.shortlist import natural_count, shortlist
from fondly.scoring.timeline import Timeline

NOTHING_TO_SEE = "No still was cut: every frame looked at is black or blank."
PAPER_THRESHOLD = 0.5  # the paper names none
THRESHOLD_REACH = 4  # with a threshold and no count, `best` looks for this many times the usual stills


class Cut(NamedTuple):
    seconds: float
    jpeg: bytes
    score: float
    partying: float
    interest: float
    cues: tuple[str, ...]  # reasons from the sound and the camera
    looks: tuple[str, ...] = ()  # reasons from the picture, which a diary works out for itself


@dataclass(frozen=True)
class Wish:
    """With neither, the count follows the video's length. A threshold alone asks for more."""

    count: int | None = None
    threshold: float | None = None


def best_stills(
    open_file: Callable[[], BinaryIO],
    facts: VideoFacts,
    sight: Sight,
    timeline: Timeline,
    judge: Judge,
    wish: Wish,
    *,
    threads: int = 1,
    progress: Callable[[float], None] = lambda share: None,
) -> Iterator[Cut]:
    """In order of time."""
    count = wish.count or natural_count(facts.duration) * (1 if wish.threshold is None else THRESHOLD_REACH)
    looks, worth = shortlist(timeline.score, sight, facts, count), partial(score_of, timeline=timeline)
    candidates = look_at(looks, open_file, facts, judge, worth, threads, progress)
    chosen = choose(candidates, timeline, count, wish.threshold, fill=wish.count is not None)
    with open_file() as file, open_frames(file, facts, threads) as reader:
        for one, score in chosen:
            jpeg = reader.jpeg(one.frame or reader.frame_at(one.seconds, key_time=one.key_time).frame)
            (partying, interest, _), cues = timeline.at(one.seconds), cues_for(one, timeline)
            yield Cut(one.seconds, jpeg, score, partying, interest, cues, one.verdict.merit.reasons)


def paper_seconds(timeline: Timeline, wish: Wish) -> list[int]:
    """The highest-scoring seconds above the threshold, in order of time."""
    threshold = PAPER_THRESHOLD if wish.threshold is None else wish.threshold
    count = wish.count or (natural_count(len(timeline.score)) if wish.threshold is None else None)
    ranked = np.argsort(-timeline.score, kind="stable")[:count]
    return sorted(ranked[timeline.score[ranked] > threshold].tolist())


def paper_stills(
    open_file: Callable[[], BinaryIO], facts: VideoFacts, sight: Sight, timeline: Timeline, wish: Wish
) -> Iterator[Cut]:
    """The middle frame of each accepted second, whatever it shows."""
    with open_file() as file, open_frames(file, facts) as reader:
        for second in paper_seconds(timeline, wish):
            key_time = float(sight.key_times[sight.key_times <= second + 0.5].max(initial=0))
            seconds, frame = reader.frame_at(second + 0.5, key_time=key_time)
            partying, interest, score = timeline.at(second + 0.5)
            reason = "loud voices" if partying > interest else "a steady gaze"
            yield Cut(seconds, reader.jpeg(frame), score, partying, interest, (reason,))
