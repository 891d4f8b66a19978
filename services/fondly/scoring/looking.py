"""Close looks at the shortlisted places: the crispest frame of each, judged as any picture would be."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import BinaryIO, NamedTuple

import av
import cv2

from fondly.media.frames import FrameReader, Timed, open_frames
from fondly.media.video import VideoFacts
from fondly.scoring.judging import JUDGED_SIDE, Judge, Verdict
from fondly.scoring.shortlist import Look

COMPARED_SIDE = 640  # pixels: enough to show a smear, too few to take noise for detail
COMPARED_APART = 0.06  # seconds; frames closer than this hardly differ
HELD_MEGAPIXELS = (
    60  # of decoded frames kept for the winners, about 200 MB at most; the rest are decoded again
)


class Candidate(NamedTuple):
    seconds: float
    key_time: float
    verdict: Verdict
    frame: av.VideoFrame | None


def look_at(
    looks: Sequence[Look],
    open_file: Callable[[], BinaryIO],
    facts: VideoFacts,
    judge: Judge,
    threads: int,
    progress: Callable[[float], None],
) -> list[Candidate]:
    """Each thread has a decoder of its own and takes the earliest look left."""
    waiting, judging = iter(looks), threading.Lock()
    hold = len(looks) * facts.width * facts.height <= HELD_MEGAPIXELS * 1e6
    candidates: dict[float, Candidate] = {}

    def work() -> None:
        with open_file() as file, open_frames(file, facts) as reader:
            for look in waiting:
                if timed := crispest(reader, look):
                    pixels = reader.render.rgb(timed.frame, JUDGED_SIDE)
                    with judging:
                        held = timed.frame if hold else None
                        candidates[timed.seconds] = Candidate(
                            timed.seconds, look.key_time, judge(pixels), held
                        )
                        progress(len(candidates) / len(looks))

    with ThreadPoolExecutor(threads) as pool:
        helpers = [pool.submit(work) for _ in range(threads - 1)]
        try:
            work()
        finally:
            list(waiting)  # after Ctrl-C, leaves the other threads nothing to do
        for helper in helpers:
            helper.result()
    return [candidates[seconds] for seconds in sorted(candidates)]


def crispest(reader: FrameReader, look: Look) -> Timed | None:
    """None where the file is damaged."""
    best, most, due = None, -1.0, 0.0
    for timed in reader.frames(look.start, key_time=look.key_time):
        if timed.seconds >= due:
            due = timed.seconds + COMPARED_APART
            edges = cv2.Laplacian(reader.render.grey(timed.frame, COMPARED_SIDE), cv2.CV_16S)
            if (energy := cv2.norm(edges)) > most:
                best, most = timed, energy
        if due > look.end:
            break
    return best
