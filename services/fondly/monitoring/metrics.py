"""What a service tells Prometheus."""

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Counter, Gauge, Histogram, generate_latest

MESSAGES = Counter("fondly_messages", "Messages handled, by what came of them.", ["stage", "outcome"])
IN_PROGRESS = Gauge("fondly_in_progress", "Messages that this replica is working on.", ["stage"])
STAGE_SECONDS = Histogram(
    "fondly_stage_seconds",
    "The time that a stage took over one message.",
    ["stage"],
    buckets=(0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000),
)
QUEUED = Gauge("fondly_queued_messages", "Messages on the bus, waiting or in progress.", ["stage"])
OWED = Gauge("fondly_owed_jobs", "Jobs in the ledger, sent or not.", ["lane"])
RECALLED = Counter("fondly_recalled_jobs", "Jobs sent again because the bus had lost them.")
RELAYED = Counter("fondly_relayed_events", "Public events put on the bus.")


def render_metrics() -> tuple[bytes, str]:
    """The body and content type of `/metrics`, with whatever else this process has registered."""
    return generate_latest(), CONTENT_TYPE_PLAIN_0_0_4
