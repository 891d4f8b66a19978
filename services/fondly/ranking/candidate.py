"""What the selection methods choose from, and what they return."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from fondly.ranking.merit import Merit, Subject


@dataclass(frozen=True, slots=True)
class Candidate:
    """The best copy of one moment."""

    id: str
    taken: datetime
    subjects: tuple[Subject, ...]
    merit: Merit
    fingerprint: str
    pinned: bool = False

    @property
    def members(self) -> frozenset[str]:
        return frozenset(subject.name for subject in self.subjects if subject.name)


class Pick(NamedTuple):
    candidate: Candidate
    reasons: tuple[str, ...]
