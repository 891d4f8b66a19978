"""How much work waits, and where."""

from pydantic import BaseModel, Field

from fondly.catalogue import ledger, pauses
from fondly.errors import FondlyError
from fondly.flow import BY_EVENT, BY_NAME, STAGES
from fondly.wiring import Ports


class StageQueue(BaseModel):
    stage: str
    depth: int | None = Field(
        description="Messages that wait for the stage or are in it; null if the bus doesn't answer. "
        "With no bus, each job counts at the first stage of its lane."
    )
    paused: bool


class Queues(BaseModel):
    owed: dict[ledger.Lane, int] = Field(description="All unfinished work, sent to a stage or not yet.")
    stages: list[StageQueue]


def read_queues(ports: Ports) -> Queues:
    with ports.catalogue.read() as db:
        owed, paused = ledger.depth(db), pauses.paused(db)
    depths = _on_the_bus(ports) if ports.settings.nats_url else _at_first_stages(owed)
    stages = [StageQueue(stage=s.name, depth=depths.get(s.name), paused=s.name in paused) for s in STAGES]
    return Queues(owed=owed, stages=stages)


def _on_the_bus(ports: Ports) -> dict[str, int]:
    from fondly.bus.depth import stage_depths  # with no bus set, its client is never loaded

    try:
        return stage_depths(ports.settings)
    except FondlyError:
        return {}


def _at_first_stages(owed: dict[ledger.Lane, int]) -> dict[str, int]:
    first = {BY_EVENT[event].name: owed[lane] for lane, event in ledger.FIRST_EVENTS.items()}
    return dict.fromkeys(BY_NAME, 0) | first
