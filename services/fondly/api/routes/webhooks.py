"""Addresses that are told of each public event."""

import uuid

import sqlalchemy as sa
from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, Field, HttpUrl

from fondly.api.context import Wired
from fondly.api.delivery import new_secret
from fondly.api.routes.accounts import Secret
from fondly.api.values import Id
from fondly.catalogue import outbox
from fondly.catalogue.access import webhooks

router = APIRouter(prefix="/webhooks", tags=["webhooks"])


class Address(BaseModel):
    url: HttpUrl


class Webhook(BaseModel):
    id: str
    url: str
    failures: int = Field(description="Tries in a row that it did not accept.")


@router.get("")
def list_webhooks(ports: Wired) -> list[Webhook]:
    with ports.catalogue.read() as db:
        return [Webhook(**row._asdict()) for row in db.execute(sa.select(webhooks).order_by(webhooks.c.url))]


@router.post("", status_code=201)
def add_webhook(address: Address, ports: Wired) -> Secret:
    """It gets the events from now on. The answer is the secret that signs them."""
    secret = new_secret()
    with ports.catalogue.write() as db:
        row = {
            "id": uuid.uuid4().hex,
            "url": str(address.url),
            "secret": secret,
            "position": outbox.newest(db),
        }
        db.execute(webhooks.insert().values(row))
    return Secret(secret=secret)


@router.delete("/{webhook}", status_code=204)
def remove_webhook(webhook: Id, ports: Wired) -> None:
    with ports.catalogue.write() as db:
        if not db.execute(webhooks.delete().filter_by(id=webhook)).rowcount:
            raise HTTPException(404, "There is no such webhook.")
