"""The one place that makes streams and consumers, and brings them up to date."""

from nats.js import JetStreamContext
from nats.js.api import AckPolicy, ConsumerConfig, RetentionPolicy, StreamConfig
from nats.js.errors import NotFoundError

from fondly.bus import subjects
from fondly.bus.settings import BusSettings
from fondly.catalogue.outbox import KEPT_SECONDS
from fondly.events.public import SUBJECT_PREFIX
from fondly.flow import STAGES

DUPLICATE_SECONDS = 120
WORK_SECONDS = 30 * 24 * 3600  # clears what a killed broker leaves behind; work still owed is sent again
MOST_SUBSCRIPTIONS = 256  # durable ones; subscribers make their own, and each costs the broker memory

STREAMS = (
    StreamConfig(name=subjects.STATE_STREAM, subjects=[subjects.PAUSED_SUBJECT], max_msgs_per_subject=1),
    StreamConfig(
        name=subjects.EVENTS_STREAM,
        subjects=[SUBJECT_PREFIX + ">"],
        max_age=KEPT_SECONDS + 24 * 3600,  # outlasts the outbox, or the relay would send its oldest again
        max_consumers=MOST_SUBSCRIPTIONS,
        duplicate_window=DUPLICATE_SECONDS,
    ),
    StreamConfig(
        name=subjects.WORK_STREAM,
        subjects=[subjects.WORK_PREFIX + ">"],
        retention=RetentionPolicy.WORK_QUEUE,
        max_age=WORK_SECONDS,
        duplicate_window=DUPLICATE_SECONDS,
    ),
)


async def provision(js: JetStreamContext, tuning: BusSettings) -> None:
    for stream in STREAMS:
        try:
            found = await js.stream_info(str(stream.name))
        except NotFoundError:
            await js.add_stream(stream)
        else:  # how many copies a cluster keeps is its operator's choice
            await js.update_stream(stream.evolve(num_replicas=found.config.num_replicas))
    for stage in STAGES:
        consumer = ConsumerConfig(
            durable_name=stage.name,
            filter_subject=subjects.stage_subjects(stage.name),
            ack_policy=AckPolicy.EXPLICIT,
            ack_wait=tuning.ack_seconds,
            max_ack_pending=-1,  # the dispatcher's window is the bound
        )
        await js.add_consumer(subjects.WORK_STREAM, consumer)


async def is_provisioned(js: JetStreamContext) -> bool:
    try:
        for stream in STREAMS:
            found = await js.stream_info(str(stream.name))
            if stream.name == subjects.WORK_STREAM and found.state.consumer_count < len(STAGES):
                return False
    except NotFoundError:
        return False
    return True
