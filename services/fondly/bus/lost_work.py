"""Finding jobs that the ledger has as sent and that the bus doesn't have.

A message leaves the bus only after its follow-up is stored or its job is closed. So if a job is open both
before and after a look that finds no message at the stages of its lane, it is lost.
"""

from collections.abc import Mapping, Sequence

from fondly.catalogue import ledger
from fondly.catalogue.columns import Row
from fondly.catalogue.database import Catalogue

SENDING_SECONDS = 3.0  # a job is marked as sent a moment before it reaches the bus
MOST_DOUBLINGS = 7  # of that time, for a job that is lost again and again

ROUTES: dict[ledger.Lane, tuple[str, ...]] = {
    "file": ("ingest", "selection"),
    "photo": ("faces", "emotion", "selection"),
    "video": ("audio-features", "video-features", "scoring", "selection"),
}


def sent_jobs(catalogue: Catalogue) -> Sequence[Row]:
    with catalogue.read() as db:
        return ledger.sent(db)


def lost(jobs: Sequence[Row], depths: Mapping[str, int], now: float) -> list[Row]:
    """`now` is a time before `depths` were read."""
    drained = {lane for lane, stages in ROUTES.items() if not any(depths[stage] for stage in stages)}
    return [
        job
        for job in jobs
        if job.lane in drained
        and now - job.sent_at > SENDING_SECONDS * 2 ** min(job.attempt - 1, MOST_DOUBLINGS)
    ]


def recall(catalogue: Catalogue, jobs: Sequence[Row]) -> list[str]:
    """Makes those wait again that have been neither closed nor sent anew meanwhile."""
    if not jobs:
        return []
    sendings = {(job.item, job.generation, job.attempt) for job in jobs}
    with catalogue.write() as db:
        items = [job.item for job in ledger.sent(db) if (job.item, job.generation, job.attempt) in sendings]
        ledger.recall(db, items)
    return items
