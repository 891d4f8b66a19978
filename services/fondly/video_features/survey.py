"""One cheap pass over a whole video. How much of it is decoded depends on what decoding costs."""

from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from typing import BinaryIO

import numpy as np

from fondly.measures.tables import Sight, Table
from fondly.media.frames import FrameReader, Timed, open_frames
from fondly.media.video import VideoFacts
from fondly.video_features import gaze
from fondly.video_features.glance import Glance, glance
from fondly.vision.detector import Detector

HISTOGRAM_SIDE = 160  # pixels
WHOLE_MEGAPIXELS = 300  # a video this small, such as 5 s of 1080p30 or 40 s of 360p, is decoded in full
SMALL_RATE = 30  # megapixels a second, which is 720p30: up to here, decoding between key frames is cheap
SMALL_GAP, LARGE_GAP = 3.0, 10.5  # seconds between key frames that we leave unseen; x264 leaves up to 10.4
SECONDS_PER_MEGAPIXEL = 0.9  # between the key frames that we decode: about 2 s of 1080p
STRIDE_RANGE = (0.9, 3.9)  # seconds, just under whole numbers so that jitter doesn't skip a key frame


def survey(
    file: BinaryIO,
    facts: VideoFacts,
    detector: Detector | None,
    *,
    exact: bool = False,
    progress: Callable[[float], None] = lambda share: None,
) -> Sight:
    """`exact` decodes all that the paper's features need. With no detector, only gaze is measured."""
    glances: list[Glance] = []
    key_times: list[float] = []
    latest: tuple[float, Table] | None = None

    def histogram(timed: Timed, *, look: bool = True) -> Table:
        nonlocal latest
        if detector and look and not (glances and glances[-1].seconds == timed.seconds):
            glances.append(glance(timed, reader.render, detector))
        progress(timed.seconds / facts.duration)
        if latest is None or latest[0] != timed.seconds:  # one frame can stay on show for minutes
            latest = timed.seconds, gaze.histogram(reader.render.grey(timed.frame, HISTOGRAM_SIDE))
        return latest[1]

    with open_frames(file, facts) as reader:
        if exact := exact or facts.megapixel_rate * facts.duration <= WHOLE_MEGAPIXELS:
            key_times = reader.key_times()
            ticks = range(facts.seconds * gaze.TICKS_PER_SECOND + 1)
            frames = ((tick, reader.frame_at(tick / gaze.TICKS_PER_SECOND, key_time=0)) for tick in ticks)
            histograms = (histogram(timed, look=tick % gaze.TICKS_PER_SECOND == 2) for tick, timed in frames)
            table = gaze.exact_gaze(histograms, facts.seconds)
        else:
            seen = {timed.seconds: histogram(timed) for timed in _samples(reader, key_times)}
            times = sorted(seen)
            table = gaze.estimated_gaze(np.array(times), [seen[time] for time in times], facts.seconds)
    glances.sort(key=lambda one: one.seconds)
    columns = (np.array([one[index] for one in glances]) for index in range(len(Glance._fields)))
    return Sight(table, exact, np.array(key_times), *columns)


def _samples(reader: FrameReader, key_times: list[float]) -> Iterator[Timed]:
    """Key frames, then frames in the gaps where key frames are too sparse to show what happens."""
    facts, seen = reader.facts, [0.0]
    stride = float(np.clip(facts.width * facts.height / 1e6 * SECONDS_PER_MEGAPIXEL, *STRIDE_RANGE))
    for timed in reader.key_frames(stride, key_times):
        seen.append(timed.seconds)
        yield timed
    longest_gap = SMALL_GAP if facts.megapixel_rate <= SMALL_RATE else LARGE_GAP
    step = max(stride, 1.5)
    for start, end in pairwise([*seen, facts.duration]):
        if end - start > longest_gap:
            for seconds in np.arange(start + step, end - step / 2, step).tolist():
                yield from islice(reader.frames(seconds, key_time=start), 1)
