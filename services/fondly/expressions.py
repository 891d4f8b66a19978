"""The seven expressions, in the order of every score vector."""

from collections.abc import Sequence

EMOTIONS = ("anger", "disgust", "fear", "happiness", "neutral", "sadness", "surprise")
HAPPINESS = EMOTIONS.index("happiness")
SURPRISE = EMOTIONS.index("surprise")
DISTRESS = tuple(EMOTIONS.index(name) for name in ("anger", "disgust", "fear", "sadness"))


def strongest(scores: Sequence[float]) -> str:
    return EMOTIONS[max(range(len(EMOTIONS)), key=scores.__getitem__)]
