"""Which member a face belongs to. A wrong name is worse than no name.

An embedding of all zeros stands for a face that is too small to recognise. It matches nobody.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fondly.vision.grouping import group_unnamed
from fondly.vision.limits import Limits, limits_for, unit

__all__ = ["Limits", "Match", "Member", "group_unnamed", "limits_for", "match"]

# A reference counts half when it is this far in time from the picture.
USUAL_SPAN = 730  # days, when the member's age is not known
AGE_SHARE, SHORTEST_SPAN = 0.25, 90  # of the member's age, and days: a baby changes within months
LONE_REFERENCE = 1.07  # one photo lies further from a person's others than the middle of several does
MONTH = 30  # days; pictures of one month share their weights
MOST_ASKED = 3  # members offered for one face
CHUNK = 4096  # faces compared at once, which fit in the processor's cache


class Member:
    def __init__(
        self, id: str, embeddings: NDArray[np.float32], days: Sequence[int | None], born: int | None = None
    ) -> None:
        """Each reference has a row and a date ordinal. Those of one day weigh the same, so they are summed."""
        self.id, self.born, self.references = id, born, int(embeddings.any(axis=1).sum())
        self.days, day_of = np.unique(np.array(days, dtype=np.float64), return_inverse=True)
        self.looks = np.zeros((len(self.days), embeddings.shape[1]), np.float32)
        np.add.at(self.looks, day_of, unit(embeddings))


class Match(NamedTuple):
    person: str | None
    distance: float  # to the nearest member it could be; infinite if there is none
    ask: tuple[str, ...] = ()  # when it is one of these, but it would be a guess to say which


def match(
    embeddings: NDArray[np.float32],
    pictures: NDArray[np.integer],
    days: NDArray[np.integer],
    members: Sequence[Member],
    rejected: Iterable[tuple[int, str]],
    limits: Limits,
) -> list[Match]:
    """One answer for each face. `rejected` holds (face index, member id) pairs that must not match."""
    if not members or not len(embeddings):
        return [Match(None, np.inf)] * len(embeddings)
    embeddings = unit(embeddings)
    distances = np.stack([distances_to(member, embeddings, days) for member in members], axis=1)
    distances[~embeddings.any(axis=1)] = np.inf
    column = {member.id: index for index, member in enumerate(members)}
    for face, person in rejected:
        if person in column:
            distances[face, column[person]] = np.inf

    best, nearest = distances.argmin(axis=1), distances.min(axis=1)
    rivals = distances < (nearest + limits.margin)[:, None]
    near = nearest <= limits.threshold
    lead = _lead_in_picture(pictures, best, nearest, np.flatnonzero(near))
    named = near & (rivals.sum(axis=1) == 1) & (lead >= limits.margin)
    matches = [
        Match(members[index].id if sure else None, distance)
        for index, sure, distance in zip(best.tolist(), named.tolist(), nearest.tolist(), strict=True)
    ]
    taken = set(zip(pictures[named].tolist(), best[named].tolist(), strict=True))
    for face in np.flatnonzero(near & ~named).tolist():
        candidates = sorted(np.flatnonzero(rivals[face]).tolist(), key=distances[face].__getitem__)
        ask = [members[index].id for index in candidates if (int(pictures[face]), index) not in taken]
        matches[face] = matches[face]._replace(ask=tuple(ask[:MOST_ASKED]))
    return matches


def distances_to(
    member: Member, embeddings: NDArray[np.float32], days: NDArray[np.integer]
) -> NDArray[np.float32]:
    """From each unit embedding to the middle of the member's references, as they looked around that day."""
    distances = np.full(len(embeddings), np.inf, np.float32)
    if not member.references:
        return distances
    months, month_of = np.unique(days // MONTH, return_inverse=True)
    weights = reference_weights(member, (months + 0.5) * MONTH)
    middles = unit(weights.astype(np.float32) @ member.looks)
    for start in range(0, len(embeddings), CHUNK):
        part = slice(start, start + CHUNK)
        offsets = embeddings[part] - middles[month_of[part]]
        distances[part] = np.sqrt(np.einsum("ij,ij->i", offsets, offsets))
    if member.references == 1:
        distances /= LONE_REFERENCE
    distances[~np.isfinite(distances) | (days < (member.born or 0))] = np.inf
    return distances


def reference_weights(member: Member, days: NDArray[np.floating]) -> NDArray[np.float64]:
    """A row for each day and a column for each day with references. Those with no date count half."""
    span = USUAL_SPAN if member.born is None else np.maximum(AGE_SHARE * (days - member.born), SHORTEST_SPAN)
    apart = (member.days - days[:, None]) / np.reshape(span, (-1, 1))
    return np.asarray(1 / (1 + np.nan_to_num(apart, nan=1) ** 2))


def _lead_in_picture(
    pictures: NDArray[np.integer],
    best: NDArray[np.intp],
    nearest: NDArray[np.float32],
    near: NDArray[np.intp],
) -> NDArray[np.float64]:
    """How much nearer each face is to its member than any other face of that picture which claims them."""
    order = near[np.lexsort((nearest[near], best[near], pictures[near]))]
    ahead, behind = order[:-1], order[1:]
    contested = (pictures[ahead] == pictures[behind]) & (best[ahead] == best[behind])
    ahead, behind = ahead[contested], behind[contested]
    lead = np.full(len(best), np.inf)
    lead[ahead] = nearest[behind] - nearest[ahead]
    lead[behind] = -np.inf
    return lead
