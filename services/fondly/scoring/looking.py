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
HELD_BYTES = 50_000_000  # of the best frames so far; any other that wins is decoded again
DECODER_BYTES, FRAMES_IN_A_DECODER = 320_000_000, 12  # two decoders of 8-bit 4K, or one of 10-bit
LONG_SECONDS = (
    1800  # past this one decoder does it all, since each holds an index of every packet in the file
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
    worth: Callable[[Candidate], float],
    threads: int,
    progress: Callable[[float], None],
) -> list[Candidate]:
    """In order of time. Each thread has a decoder of its own and takes the earliest look left."""
    waiting, judging = iter(looks), threading.Lock()
    room = DECODER_BYTES // (FRAMES_IN_A_DECODER * facts.frame_bytes) if facts.duration < LONG_SECONDS else 1
    decoders = max(1, min(threads, room))
    candidates: dict[float, Candidate] = {}

    def add(candidate: Candidate) -> None:
        candidates[candidate.seconds] = candidate
        held = [one for one in candidates.values() if one.frame]
        if len(held) * facts.frame_bytes > HELD_BYTES:
            weakest = min(held, key=worth)
            candidates[weakest.seconds] = weakest._replace(frame=None)
        progress(len(candidates) / len(looks))

    def work() -> None:
        with open_file() as file, open_frames(file, facts, threads // decoders) as reader:
            for look in waiting:
                if timed := crispest(reader, look):
                    pixels = reader.render.rgb(timed.frame, JUDGED_SIDE)
                    with judging:
                        add(Candidate(timed.seconds, look.key_time, judge(pixels), timed.frame))

    with ThreadPoolExecutor(decoders) as pool:
        others = [pool.submit(work) for _ in range(decoders - 1)]
        try:
            work()
        finally:
            list(waiting)  # after Ctrl-C, leaves the other threads nothing to do
        for other in others:
            other.result()
    return [candidates[seconds] for seconds in sorted(candidates)]


def crispest(reader: FrameReader, look: Look) -> Timed | None:
    """None where the file is damaged."""
    best, most, due = None, -1.0, 0.0
    for timed in reader.frames(look.start, key_time=look.key_time, sparing=True):
        if timed.seconds >= due:
            due = timed.seconds + COMPARED_APART
            edges = cv2.Laplacian(reader.render.grey(timed.frame, COMPARED_SIDE), cv2.CV_16S)
            if (energy := cv2.norm(edges)) > most:
                best, most = timed, energy
        if due > look.end:
            break
    return best
