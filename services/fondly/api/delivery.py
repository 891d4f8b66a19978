"""Sending the outbox to webhooks: in order, at least once, and signed as Standard Webhooks describes."""

import base64
import hmac
import json
import secrets
import time
import uuid
from typing import Any

import httpx
import sqlalchemy as sa
import structlog

from fondly.catalogue import leases, outbox
from fondly.catalogue.access import webhooks
from fondly.catalogue.columns import Row
from fondly.catalogue.database import Catalogue

SECRET_PREFIX = "whsec_"
LEASE, LEASE_SECONDS = "webhooks", 60.0  # longer than a delivery takes
ANSWER_SECONDS = 10.0
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 5.0, 3600.0
EVENTS_A_TURN = 100  # before the next webhook gets its turn

log = structlog.get_logger()


def new_secret() -> str:
    return SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


def signed_headers(secret: str, event_id: str, body: bytes, now: int) -> dict[str, str]:
    key = base64.b64decode(secret.removeprefix(SECRET_PREFIX))
    digest = hmac.digest(key, f"{event_id}.{now}.".encode() + body, "sha256")
    return {
        "content-type": "application/cloudevents+json",
        "webhook-id": event_id,
        "webhook-timestamp": str(now),
        "webhook-signature": "v1," + base64.b64encode(digest).decode(),
    }


class Courier:
    """Each replica has one, and only the holder of the lease sends."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._name = catalogue, uuid.uuid4().hex

    def tick(self) -> None:
        with self._catalogue.read() as db:
            behind = (webhooks.c.position < outbox.newest(db), webhooks.c.retry_at <= time.time())
            due = (
                []
                if leases.rival(db, LEASE, self._name)
                else db.scalars(sa.select(webhooks.c.id).where(*behind)).all()
            )
        for webhook in due:
            with httpx.Client(timeout=ANSWER_SECONDS) as client:
                for _ in range(EVENTS_A_TURN):
                    if not self._send_next(client, webhook):
                        break

    def _send_next(self, client: httpx.Client, webhook: str) -> bool:
        """One event at a time, so that what was hidden a moment ago is not told."""
        with self._catalogue.write() as db:
            row = db.execute(webhooks.select().filter_by(id=webhook)).first()
            letter = next(outbox.after(db, row.position, 1), None) if row else None
            if row is None or letter is None or not leases.hold(db, LEASE, self._name, LEASE_SECONDS):
                return False
        accepted = letter.event is None or _post(client, row, letter.event)
        wait = min(FIRST_RETRY_SECONDS * 2 ** min(row.failures, 16), LONGEST_RETRY_SECONDS)
        done, again = (
            {"position": letter.position, "failures": 0},
            {"failures": row.failures + 1, "retry_at": time.time() + wait},
        )
        with self._catalogue.write() as db:
            db.execute(
                webhooks.update()
                .filter_by(id=webhook, position=row.position)
                .values(done if accepted else again)
            )
        return accepted


def _post(client: httpx.Client, webhook: Row, event: dict[str, Any]) -> bool:
    """Redirects are not followed, and the answer's body is never read."""
    body = json.dumps(event).encode()
    headers = signed_headers(webhook.secret, event["id"], body, int(time.time()))
    try:
        with client.stream("POST", webhook.url, content=body, headers=headers) as answer:
            if answer.is_success:
                return True
            reason = f"status {answer.status_code}"
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        reason = type(error).__name__
    log.info("webhook refused", webhook=webhook.id, reason=reason)  # its address may hold a secret
    return False
