"""Where in a video to look closely, and how many frames each look may decode."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fondly.measures.tables import Sight, Table
from fondly.media.video import VideoFacts

# The count is the root of the length in these: 3 for a minute, 15 for 20, 54 for 4 hours.
SECONDS_FOR_ONE_STILL = 5
# Looks for each still, and spare ones, at the megapixels a second of 720p30, 1080p60 and 4K30.
RATES, LOOKS_PER_STILL, SPARE_LOOKS = (28, 124, 248), (4, 2, 2), (6, 6, 4)
DECODED_SHARE, LEAST_MEGAPIXELS = 0.025, 150  # of the whole video, for all the looks together
LONGEST_LOOK = 0.7  # seconds
FAR_MEGAPIXELS, FAR_DISCOUNT = 200, 0.2  # a second this costly to reach loses this share of its promise
NEARBY = (1, 0.55, 0.25, 0.1)  # the share of its promise that a second loses at each distance from a look
SAME_VIEW = (6, 18)  # mean difference of two layouts, in levels: the same view, and surely another
SAME_VIEW_DISCOUNT = 0.15  # for each look at that view, so that one long scene doesn't take them all


class Look(NamedTuple):
    start: float
    end: float
    key_time: float  # where decoding has to begin


def natural_count(duration: float) -> int:
    return max(1, round(math.sqrt(duration / SECONDS_FOR_ONE_STILL)))


def shortlist(score: Table, sight: Sight, facts: VideoFacts, count: int) -> list[Look]:
    """In order of time, so that the decoder never goes back."""
    starts, key_times = _entries(sight.key_times, len(score))
    reach = np.minimum((starts - key_times) * facts.megapixel_rate / FAR_MEGAPIXELS, 1)
    looks = round(np.interp(facts.megapixel_rate, RATES, np.multiply(LOOKS_PER_STILL, count) + SPARE_LOOKS))
    seconds = _spread(score * (1 - FAR_DISCOUNT * reach), sight, looks)
    affordable = max(DECODED_SHARE * facts.duration, LEAST_MEGAPIXELS / facts.megapixel_rate)
    length = min(affordable / len(seconds), LONGEST_LOOK)
    return [Look(float(starts[s]), float(starts[s] + length), float(key_times[s])) for s in sorted(seconds)]


def _entries(key_times: NDArray[np.float64], seconds: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Where to start looking in each second (at a key frame, if it has one), and the key frame to decode from."""
    keys, whole = np.unique([0, *key_times, np.inf]), np.arange(seconds)
    following = keys[np.searchsorted(keys, whole)]
    starts = np.where(following < whole + 1, following, whole + (1 - LONGEST_LOOK) / 2)
    return starts, keys[np.searchsorted(keys, starts, "right") - 1]


def _spread(promise: NDArray[np.float64], sight: Sight, looks: int) -> list[int]:
    promise, chosen = promise + 1e-6, []
    glance_of = np.searchsorted((sight.times[1:] + sight.times[:-1]) / 2, np.arange(len(promise)) + 0.5)
    for _ in range(min(looks, len(promise))):
        chosen.append(second := int(promise.argmax()))
        distance = np.abs(np.arange(len(promise)) - second)
        promise *= 1 - np.interp(distance, range(len(NEARBY)), NEARBY, right=0)
        if len(sight.times):
            difference = np.abs(sight.layouts - sight.layouts[glance_of[second]].astype(np.int16)).mean(
                axis=1
            )
            promise *= 1 - np.interp(difference[glance_of], SAME_VIEW, (SAME_VIEW_DISCOUNT, 0))
        promise[chosen] = -1
    return chosen
