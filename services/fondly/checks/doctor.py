"""Everything that `fondly doctor` looks at. It goes further than readiness: it writes, and loads the models."""

import asyncio
import shutil
import uuid
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fondly.audio_features.whisper import load_encoder
from fondly.checks.dependencies import Check, check_bus, check_catalogue, check_store
from fondly.errors import FondlyError, as_fondly_error
from fondly.flow import STAGES
from fondly.vision.alignment import EXPRESSION_CROP
from fondly.wiring import Ports

LEAST_FREE_BYTES = 200e6  # about the previews of one holiday
LOOKS, LOOK_SECONDS = 5, 0.2  # a service that is between two pulls seems absent for a moment


class Finding(NamedTuple):
    check: str
    ok: bool
    detail: str


def _check_writing(ports: Ports) -> str:
    kind, prefix = check_store(ports), f"work/{uuid.uuid4().hex}/"
    try:
        ports.store.put(prefix + "probe", b"probe")
        ports.store.delete(prefix)
    except OSError as error:
        raise FondlyError(
            f"The media store can't be written to: {error.strerror}. Check FONDLY_LIBRARY."
        ) from None
    if ports.settings.s3_url:
        return kind
    free = shutil.disk_usage(ports.library).free
    if free < LEAST_FREE_BYTES:
        raise FondlyError(f"The disk of FONDLY_LIBRARY has only {free / 1e6:.0f} MB free.")
    return f"{ports.library}, {free / 1e9:.1f} GB free"


def _check_services(ports: Ports) -> str:
    if not ports.settings.nats_url:
        return f"{ports.settings.workers} workers, while a command runs"
    absent = asyncio.run(_absent_services(ports))
    if needed := [name for name, is_needed in absent.items() if is_needed]:
        raise FondlyError(
            f"Not running on the bus in FONDLY_NATS_URL: {', '.join(needed)}. See `fondly service`."
        )
    return f"not running, with no video waiting: {', '.join(absent)}" if absent else "every stage is running"


async def _absent_services(ports: Ports) -> dict[str, bool]:
    """For each, whether it is missed. An autoscaler may stop the video stages while there is no video."""
    from fondly.bus.connection import visit
    from fondly.bus.subjects import WORK_STREAM

    absent = dict.fromkeys(STAGES, True)
    async with visit(ports.settings) as client:
        for _ in range(LOOKS):
            for stage in list(absent):
                consumer = await client.jetstream().consumer_info(WORK_STREAM, stage.name)
                absent[stage] = bool(consumer.num_pending) or not stage.slow
                if consumer.num_waiting or consumer.num_ack_pending:
                    del absent[stage]
            await asyncio.sleep(LOOK_SECONDS if absent else 0)
    return {stage.name: missed for stage, missed in absent.items()}


def _check_faces(ports: Ports) -> str:
    return f"{ports.finder.detector_name} and {ports.finder.embedder_name}"


def _check_laughter(ports: Ports) -> str:
    if load_encoder(ports.settings.models):
        return "whisper-tiny's encoder"
    return "the small model, since whisper-tiny is neither in FONDLY_MODELS nor to be had from the hub"


def _check_emotion(ports: Ports) -> str:
    side = EXPRESSION_CROP.side
    return ports.classifier.classify(np.zeros((1, side, side, 3), np.uint8)).model


CHECKS: dict[str, tuple[Check, str]] = {  # with the settings to look at if it fails in an unforeseen way
    "catalogue": (check_catalogue, "FONDLY_DATABASE_URL or FONDLY_LIBRARY"),
    "store": (_check_writing, "FONDLY_S3_URL or FONDLY_LIBRARY"),
    "bus": (check_bus, "FONDLY_NATS_URL"),
    "services": (_check_services, "FONDLY_NATS_URL"),
    "faces": (_check_faces, "FONDLY_MODELS and FONDLY_FACE_BACKEND"),
    "laughter": (_check_laughter, "FONDLY_MODELS"),
    "emotion": (_check_emotion, "FONDLY_TF_SERVING or FONDLY_MODELS"),
}


def examine(ports: Ports) -> Iterator[Finding]:
    for name, (check, settings) in CHECKS.items():
        try:
            yield Finding(name, True, check(ports))
        except Exception as error:
            fault = as_fondly_error(error) or f"It failed with {type(error).__name__}."
            named = "FONDLY_" in str(fault)
            yield Finding(name, False, str(fault) if named else f"{fault} Check {settings}.")
