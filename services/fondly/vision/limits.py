"""How near two embeddings must be to count as one person, for each embedder.

Distances are between embeddings scaled to unit length. The length mostly reflects the picture's quality.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fondly.settings import Settings
from fondly.vision.manifest import EmbeddingManifest

DLIB = "dlib-resnet-v1"
DLIB_THRESHOLD = 0.33  # chosen by `python -m benchmarks.quality.identity`


class Limits(NamedTuple):
    threshold: float  # the greatest distance from the middle of a member's references

    @property
    def margin(self) -> float:
        """How much nearer the best member must be than the next, or we ask."""
        return self.threshold / 10

    @property
    def group(self) -> float:
        """Tighter, since a group is confirmed in one step and its faces become references."""
        return self.threshold * 0.9


def unit(embeddings: NDArray[np.float32]) -> NDArray[np.float32]:
    """Each row at length 1. A row of zeros stays one."""
    lengths = np.sqrt(np.einsum("...i,...i", embeddings, embeddings))[..., None]
    return np.asarray(embeddings / np.maximum(lengths, 1e-12), np.float32)


def limits_for(embedder_name: str, settings: Settings) -> Limits:
    """The faces of a swapped-in model that is no longer in use match nobody, until they are reprocessed."""
    if embedder_name == DLIB:
        return Limits(DLIB_THRESHOLD)
    if settings.embedding_model:
        manifest = EmbeddingManifest.read(settings.embedding_model)
        if embedder_name.rpartition("@")[0] == manifest.name:
            return Limits(manifest.threshold)
    return Limits(-1.0)
