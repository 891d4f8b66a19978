"""The streams, and how a work event is written on the bus."""

from typing import NamedTuple

from fondly.events.results import Frozen
from fondly.events.work import Job, Work
from fondly.flow import BY_EVENT

WORK_STREAM = "FONDLY_WORK"  # has a durable pull consumer for each stage, named after it
EVENTS_STREAM = "FONDLY_EVENTS"
STATE_STREAM = "FONDLY_STATE"  # the last value on each subject

WORK_PREFIX = "fondly.work."
PAUSED_SUBJECT = "fondly.state.paused"
CLAIM_PREFIX = "fondly.claim."  # in no stream
MESSAGE_ID = "Nats-Msg-Id"
RETRY_HEADER = "Fondly-Retry"


def subject_of(kind: type[Work]) -> str:
    return f"{WORK_PREFIX}{BY_EVENT[kind].name}.{kind.__name__}"


def stage_subjects(stage: str) -> str:
    return f"{WORK_PREFIX}{stage}.*"


BY_SUBJECT = {subject_of(kind): kind for kind in BY_EVENT}


class Envelope(Frozen):
    """What every version of every work event has."""

    job: Job


class Retry(NamedTuple):
    """A retry is a new message with these counts, so the broker's own count is one of silent deaths."""

    faults: int = 0  # setbacks that may be the file's doing
    waits: int = 0  # setbacks that are not, such as an outage
    delay: float = 0.0  # seconds

    @classmethod
    def parse(cls, header: str) -> "Retry":
        faults, waits, delay = header.split()
        return cls(int(faults), int(waits), float(delay))

    def __str__(self) -> str:
        return f"{self.faults} {self.waits} {self.delay}"


FIRST_TRY = Retry()


def message_id(event: Work, retry: Retry) -> str:
    """The broker drops a repeat of this id, so it holds all that makes a sending new."""
    job = event.job
    return f"{type(event).__name__}.{job.item}.{job.generation}.{job.attempt}.{retry.faults}.{retry.waits}"
