"""Labelled videos with their per-second tables, from a CSV or from what members marked in the library."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fondly.audio_features.listening import listen
from fondly.catalogue import marks
from fondly.errors import BadFile, FondlyError
from fondly.measures.tables import Sight, Sound, Table, sight_key, sound_key
from fondly.media.video import VideoFacts, probe_video
from fondly.scoring.estimators import Kind
from fondly.training.moments.fitting import Labels
from fondly.training.moments.labels import Span, per_second, read_spans
from fondly.video_features.survey import survey
from fondly.wiring import Ports

SLACK_SECONDS = 2  # a player rounds a video's length up, and so do people


class Example(NamedTuple):
    spans: Sequence[Span]
    sound: Sound
    sight: Sight


def from_csv(path: Path, *, exact: bool) -> Iterator[Example]:
    """Every video is checked before any is measured, so that a slip in the last row doesn't cost an hour."""
    videos = [(spans, _checked(path, spans)) for spans in _by_video(read_spans(path))]
    for spans, facts in videos:
        with Path(spans[0].video).open("rb") as file:
            yield Example(spans, listen(file, facts, None), survey(file, facts, None, exact=exact))


def from_library(ports: Ports) -> Iterator[Example]:
    with ports.catalogue.read() as db:
        spans = [Span(*row) for row in marks.spans(db)]
    if not spans:
        raise FondlyError("No spans are marked yet. Mark some on a video's page, or give a CSV of them.")
    for marked in _by_video(spans):
        sound, sight = sound_key(marked[0].video), sight_key(marked[0].video)
        if ports.store.exists(sight):  # otherwise it is still being analysed
            yield Example(
                marked, Sound.from_bytes(ports.store.get(sound)), Sight.from_bytes(ports.store.get(sight))
            )


def training_set(examples: Sequence[Example], kind: Kind) -> tuple[Table, Labels]:
    """The seconds of each video that was labelled for this kind. Those outside its spans count as no."""
    tables, labels = [np.zeros((0, 12), np.float32)], [np.zeros(0, np.bool_)]
    for spans, sound, sight in examples:
        if any(span.label in (kind, "others") for span in spans) and not (
            kind == "partying" and sound.remark
        ):
            tables.append(sound.voice if kind == "partying" else sight.gaze)
            labels.append(per_second(spans, kind, len(tables[-1])))
    return np.concatenate(tables), np.concatenate(labels)


def _by_video(spans: Iterable[Span]) -> list[list[Span]]:
    groups = defaultdict(list)
    for span in spans:
        groups[span.video].append(span)
    return list(groups.values())


def _checked(path: Path, spans: Sequence[Span]) -> VideoFacts:
    video = Path(spans[0].video)
    try:
        with video.open("rb") as file:
            facts = probe_video(file)
    except (OSError, BadFile) as error:
        cause = f"{error.strerror}." if isinstance(error, OSError) else error
        raise FondlyError(f"{path}, line {spans[0].line}: {video}: {cause}") from None
    for span in spans:
        if span.start >= facts.seconds or span.end > facts.duration + SLACK_SECONDS:
            raise FondlyError(
                f"{path}, line {span.line}: the span ends at {span.end:g} s, but {video.name} lasts"
                f" {facts.duration:.1f} s. A spreadsheet turns 1:30 into 01:30:00; type 0:01:30 or 90."
            )
    return facts
