"""Mel spectrograms as Whisper computes them, cut into two-second windows of equal loudness."""

from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float32]

RATE = 16_000
FFT, HOP, BANDS = 400, 160, 80
FRAMES_PER_SECOND = RATE // HOP
WINDOW = 2 * FRAMES_PER_SECOND  # frames; a laugh needs a few syllables to be told from a word
SPEECH_POWER = 0.05  # the mean band power that each window is scaled to: that of ordinary recorded speech
DECADES = 6  # of power kept below a window's peak; under that lie the codec's traces, not the sound


@cache
def _filters() -> Floats:
    """Slaney's triangles: linear to 1 kHz, logarithmic above, each of equal area."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * step))
    hertz = np.fft.rfftfreq(FFT, 1 / RATE)
    triangles = [np.interp(hertz, edges[band : band + 3], [0, 1, 0]) for band in range(BANDS)]
    return np.asarray(np.stack(triangles, axis=1) * 2 / (edges[2:] - edges[:-2]), np.float32)


def mel_power(samples: Floats) -> Floats:
    """Frames by bands."""
    frames = sliding_window_view(np.pad(samples, FFT // 2, "reflect"), FFT)[:-1:HOP]
    spectrum = np.fft.rfft(frames * np.hanning(FFT + 1)[:-1].astype(np.float32))
    return np.asarray((spectrum.real**2 + spectrum.imag**2) @ _filters(), np.float32)


def windows(powers: Iterable[Floats]) -> Iterator[Floats]:
    """Batches of windows by bands by frames: one window centred on each second of consecutive blocks."""
    margin, held = (WINDOW - FRAMES_PER_SECOND) // 2, None
    for power in powers:
        if held is None:
            held = np.pad(power, ((margin, 0), (0, 0)), "reflect")
        else:
            yield _cut(np.concatenate([held, power[:margin]]))
            held = np.concatenate([held[-margin:], power])
    if held is not None:
        yield _cut(np.pad(held, ((0, margin), (0, 0)), "reflect"))


def _cut(power: Floats) -> Floats:
    return sliding_window_view(power, WINDOW, axis=0)[::FRAMES_PER_SECOND]


def levelled(batch: Floats) -> Floats:
    """Whisper's input scale, with loudness taken out."""
    power = batch * (SPEECH_POWER / (batch.mean(axis=(1, 2), keepdims=True) + np.float32(1e-20)))
    decades = np.log10(np.maximum(power, 1e-10))
    return np.asarray((np.maximum(decades, decades.max(axis=(1, 2), keepdims=True) - DECADES) + 4) / 4)


def statistics(levels: Floats) -> Floats:
    """What the small model hears of each window: its timbre, how that varies, its rhythm and its pitch."""
    count = len(levels)
    bands = levels.reshape(count, 16, -1, WINDOW).mean(axis=2)
    envelopes = bands.reshape(count, 4, -1, WINDOW).mean(axis=2)
    beats = np.abs(np.fft.rfft(envelopes))  # in steps of 0.5 Hz; laughter pulses at 4 to 7 Hz
    rhythm = np.add.reduceat(beats, [1, 3, 5, 8, 11, 15, 21, 33, 61], axis=2)
    ripple = (
        levels[:, 1:-1] - (levels[:, :-2] + levels[:, 2:]) / 2
    )  # harmonics stand out from their neighbours
    ripple = ripple.reshape(count, 6, -1, WINDOW)
    strength = (ripple**2).mean(axis=(2, 3)) + 1e-6
    held = [(ripple[..., lag:] * ripple[..., :-lag]).mean(axis=(2, 3)) / strength for lag in (2, 5, 12, 40)]
    moves = [np.abs(bands[..., lag:] - bands[..., :-lag]).mean(axis=2) for lag in (1, 6)]
    parts = [bands.mean(axis=2), bands.std(axis=2), *moves, np.log(rhythm + 0.01), np.log(strength), *held]
    return np.concatenate([part.reshape(count, -1) for part in parts], axis=1)
