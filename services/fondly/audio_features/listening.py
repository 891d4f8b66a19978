"""One pass over a video's sound, in bounded memory."""

from collections.abc import Callable, Iterator
from typing import BinaryIO

import numpy as np

from fondly.audio_features import mel, voice_level
from fondly.audio_features.laughter import Ear
from fondly.measures.tables import VOICE_FEATURES, Sound
from fondly.media.sound import playable_track, sound_blocks
from fondly.media.video import VideoFacts

BLOCK_SECONDS = 20
# After this, windows abut instead of overlapping: all is still heard, at half the cost.
OVERLAPPED_SECONDS = 120


def listen(
    file: BinaryIO,
    facts: VideoFacts,
    load_ear: Callable[[], Ear] | None,
    progress: Callable[[float], None] = lambda share: None,
) -> Sound:
    """`load_ear` is called only if there is sound. Without it, only the paper's levels are measured."""
    track, tracks = playable_track(file)
    if track is None:
        cause = "Its sound can't be decoded" if tracks else "It has no sound"
        silence = np.zeros((facts.seconds, len(VOICE_FEATURES)), np.float32)
        return Sound(
            silence, silence[:, 0], model="", remark=f"{cause}, so its stills were chosen by sight alone."
        )
    peaks, ear = [], load_ear() if load_ear else None

    def blocks() -> Iterator[mel.Floats]:
        length, block = facts.seconds * mel.RATE, BLOCK_SECONDS * mel.RATE
        for samples in sound_blocks(file, facts, track, rate=mel.RATE, start=0, length=length, block=block):
            peaks.append(voice_level.peaks(voice_level.halve_rate(samples)))
            progress(min(1, len(peaks) * block / length))
            yield samples

    batches = enumerate(mel.windows(map(mel.mel_power, blocks())))
    laughter = np.concatenate([_laughter(ear, batch, index * BLOCK_SECONDS) for index, batch in batches])
    return Sound(
        voice_level.voice_levels(np.concatenate(peaks)), laughter, ear.name if ear else "", remark=""
    )


def _laughter(ear: Ear | None, windows: mel.Floats, start: int) -> mel.Floats:
    seconds, step = np.arange(len(windows)), 1 if start < OVERLAPPED_SECONDS else 2
    if ear is None:
        return np.zeros(len(seconds), np.float32)
    return np.interp(seconds, seconds[::step], ear.laughter(windows[::step])).astype(np.float32)
