"""Feeding a stack, breaking it, and counting what it lost."""

import asyncio
import json
import shutil
import uuid
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sa

from deploy.processes import wait_for
from deploy.stack import Stack
from fondly.bus.depth import stage_depths
from fondly.bus.following import follow_bus
from fondly.catalogue import computed, ledger, listing, outbox
from fondly.errors import Outage
from fondly.intake.folders import add_paths
from fondly.settings import Settings
from fondly.wiring import Ports

ADDRESSES = ("library", "nats_url", "s3_url", "database_url")
DRAIN_SECONDS = 400.0  # less than any deadline after which the dispatcher sends a job again unprompted

Record = dict[str, Any]


class Losses(NamedTuple):
    files: list[str]  # accepted, and not done
    duplicates: list[str]  # pictures listed twice, and news told under two ids
    events: list[str]  # due, and not on the bus


class Witness:
    def __init__(self, stack: Stack) -> None:
        self.stack = stack
        given = {name: stack.settings.get(f"FONDLY_{name.upper()}") for name in ADDRESSES}
        self.ports = Ports(Settings.model_validate(given | {"settle_seconds": 0}))
        self.accepted: set[str] = set()

    def feed(self, folder: Path) -> None:
        """What `fondly import` does before it starts to wait."""
        ports = self.ports
        add_paths(
            [folder],
            catalogue=ports.catalogue,
            store=ports.store,
            settings=ports.settings,
            batch=uuid.uuid4().hex,
        )
        self.accepted.update(str(file) for file in folder.resolve().iterdir())

    def owed(self) -> int:
        with self.ports.catalogue.read() as db:
            return sum(ledger.depth(db).values())

    def kill(self, name: str, *, wipe: bool = False) -> None:
        """SIGKILL, and a restart as a supervisor would make."""
        (self.stack.services | self.stack.daemons)[name].kill()
        if wipe:
            shutil.rmtree(self.stack.folder / name)
        self.stack.revive(name)

    def events(self) -> list[Record]:
        """All that the bus holds, as a subscriber gets it."""
        heard: list[Record] = []
        subscriber = Settings.model_validate({"nats_url": self.stack.nats_url("subscriber")})
        asyncio.run(follow_bus(subscriber, heard.append, past=True, follow=False, durable=None))
        return heard

    def await_rest(self, seconds: float) -> None:
        """Until nothing is owed, queued, unsettled or unrelayed."""

        def settled() -> bool:
            with self.ports.catalogue.read() as db:
                changed = sa.exists().where(computed.days.c.changed_at.is_not(None))
                return ledger.is_empty(db) and not db.scalar(sa.select(changed))

        def drained() -> bool:
            try:
                return not any(stage_depths(self.ports.settings).values())
            except Outage:  # a consumer is missing while it is made again
                return False

        wait_for(lambda: settled() and drained(), "the work", seconds)
        wait_for(lambda: not self._unrelayed(self.events()), "the relay", seconds)

    def losses(self) -> Losses:
        with self.ports.catalogue.read() as db:
            media = list(listing.everything(db, None))
        files = [entry for entry in media if entry["kind"] != "still"]
        undone = self.accepted - {entry["path"] for entry in files if entry["status"] == "done"}
        undone |= {entry["path"] for entry in media if entry["status"] != "done"}
        listed = Counter(json.dumps([entry["path"], entry["kind"], entry.get("seconds")]) for entry in media)

        events = self.events()
        told = Counter(_topic(event) for event in {event["id"]: event for event in events}.values())
        due = {topic for entry in media for topic in _topics_due(entry)}
        repeated = [name for name, count in (listed + told).items() if count > 1]
        return Losses(sorted(undone), repeated, sorted(due - set(told)) + self._unrelayed(events))

    def _unrelayed(self, events: Sequence[Record]) -> list[str]:
        with self.ports.catalogue.read() as db:
            written = {letter.event["id"] for letter in outbox.after(db, 0, 10**9) if letter.event}
        return sorted(written - {event["id"] for event in events})


def _topic(event: Record) -> str:
    data = event["data"]
    about = data.get("media_id") or f"{data['date']} {data['revision']}"
    return f"{event['type']} {about}"


def _topics_due(entry: Record) -> list[str]:
    names = {
        "photo": ("media.ingested", "picture.analyzed"),
        "video": ("media.ingested", "highlights.selected"),
        "still": ("picture.analyzed",),
    }[entry["kind"]]
    return [f"fondly.{name}.v1 {entry['id']}" for name in names]
