"""Public events, written with the change they tell of and kept a while, so that a reader can go back."""

import itertools
import time
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from fondly.catalogue.computed import items
from fondly.catalogue.owed import outbox
from fondly.catalogue.visibility import HOUSEHOLD, day_is_hidden, visible
from fondly.events.public import SUBJECT_PREFIX, CloudEvent, DiaryUpdated, MediaFailed, News

KEPT_SECONDS = 7 * 24 * 3600  # a subscriber may be away for a week

_SHOWN = sa.select(items.c.id).where(items.c.id.in_(sa.bindparam("named")), visible(HOUSEHOLD))


class Letter(NamedTuple):
    position: int
    subject: str
    event: dict[str, Any] | None  # None if it tells of something that is hidden, private or deleted


def emit(db: sa.Connection, news: News) -> None:
    event = CloudEvent[type(news)](  # type: ignore[misc, operator]
        id=uuid.uuid4().hex, type=f"fondly.{news.name}.v1", time=datetime.now(UTC), data=news
    )
    row = {"id": event.id, "subject": SUBJECT_PREFIX + news.name, "event": event.model_dump(mode="json")}
    db.execute(outbox.insert(), row | {"at": time.time()})


def after(db: sa.Connection, position: int, limit: int = 200) -> Iterator[Letter]:
    """The next events in order, with the visibility rule applied as of now."""
    rows = db.execute(
        sa.select(outbox).where(outbox.c.position > position).order_by(outbox.c.position).limit(limit)
    ).all()
    named = {item for row in rows for item in _named(row.event["data"])}
    shown = set(db.scalars(_SHOWN, {"named": list(named)})) if named else set()
    for row in rows:
        data = _as_shown(db, row.subject.removeprefix(SUBJECT_PREFIX), row.event["data"], shown)
        yield Letter(row.position, row.subject, data and row.event | {"data": data})


def newest(db: sa.Connection) -> int:
    return db.scalar(sa.select(sa.func.max(outbox.c.position))) or 0


def prune(db: sa.Connection) -> None:
    db.execute(outbox.delete().where(outbox.c.at < time.time() - KEPT_SECONDS))


def _lists(data: dict[str, Any]) -> dict[str, list[str]]:
    return {field: ids for field, ids in data.items() if field.endswith("_ids")}


def _named(data: dict[str, Any]) -> Iterator[str]:
    return filter(None, itertools.chain([data.get("media_id")], *_lists(data).values()))


def _as_shown(db: sa.Connection, name: str, data: dict[str, Any], shown: set[str]) -> dict[str, Any] | None:
    if name == DiaryUpdated.name:
        if db.scalar(sa.select(day_is_hidden(sa.literal(datetime.fromisoformat(data["date"]).date())))):
            return None
    elif data["media_id"] not in shown:
        never_identified = db.scalar(sa.select(items.c.id).where(items.c.id == data["media_id"])) is None
        if not (name == MediaFailed.name and never_identified):
            return None
    return data | {field: [item for item in ids if item in shown] for field, ids in _lists(data).items()}
