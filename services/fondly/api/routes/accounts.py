"""Accounts, invitations and tokens, which are an admin's to manage."""

from typing import Any

import sqlalchemy as sa
from fastapi import APIRouter, HTTPException, Request
from pydantic import BaseModel, Field

from fondly.accounts import credentials, roster
from fondly.api.context import Admin, Wired, link
from fondly.api.reads import lookup
from fondly.api.values import Id, Line
from fondly.catalogue.access import accounts
from fondly.catalogue.columns import Row
from fondly.catalogue.computed import items
from fondly.catalogue.visibility import Role, private_to

router = APIRouter(tags=["accounts"])


class Invitation(BaseModel):
    role: Role
    label: Line | None = Field(None, description="Whom it is for, to tell invitations apart.")


class NewRole(BaseModel):
    role: Role


class Labelled(BaseModel):
    label: Line


class Secret(BaseModel):
    secret: str = Field(description="Shown only this once.")


def find_account(db: sa.Connection, account: str) -> Row:
    return lookup.one(db, sa.select(accounts).filter_by(id=account), "account")


@router.get("/accounts")
def list_accounts(ports: Wired) -> list[dict[str, Any]]:
    with ports.catalogue.read() as db:
        return [row._asdict() for row in roster.everyone(db)]


@router.put("/accounts/{account}/role", status_code=204)
def set_role(account: Id, new: NewRole, ports: Wired) -> None:
    with ports.catalogue.write() as db:
        roster.set_role(db, find_account(db, account).id, new.role)


@router.delete("/accounts/{account}", status_code=204)
def close_account(account: Id, ports: Wired) -> None:
    """Takes their access away. Their uploads stay, and a password link opens the account again."""
    with ports.catalogue.write() as db:
        roster.close(db, find_account(db, account).id)


@router.post("/accounts/{account}/password-link", status_code=201)
def password_link(account: Id, request: Request, ports: Wired) -> Secret:
    """A link that sets a new password. Refused where it would open private pictures to an admin."""
    with ports.catalogue.write() as db:
        role = find_account(db, account).role
        if db.scalar(sa.select(items.c.id).where(private_to(account)).limit(1)):
            advice = "so a link can only be made on the server, with `fondly password NAME`"
            raise HTTPException(409, f"This account keeps private pictures, {advice}.")
        return Secret(secret=link(request, "/join/" + credentials.issue(db, "reset", role, account=account)))


@router.post("/invitations", status_code=201)
def invite(invitation: Invitation, request: Request, ports: Wired) -> Secret:
    """A link that makes one account, within a week."""
    with ports.catalogue.write() as db:
        secret = credentials.issue(db, "invitation", invitation.role, label=invitation.label)
    return Secret(secret=link(request, f"/join/{secret}"))


@router.post("/tokens", status_code=201)
def new_token(new: Labelled, ports: Wired, caller: Admin) -> Secret:
    """A token that acts as the caller, and ends when their account is closed."""
    with ports.catalogue.write() as db:
        return Secret(secret=credentials.issue(db, "token", "admin", account=caller.account, label=new.label))


@router.get("/credentials")
def list_credentials(ports: Wired) -> list[dict[str, Any]]:
    """Tokens, open links and sync apps' keys, without their secrets."""
    with ports.catalogue.read() as db:
        found = credentials.listed(db, "token", "invitation", "reset", *credentials.INBOX_KEYS)
    return [row._asdict() for row in found]


@router.delete("/credentials/{credential}", status_code=204)
def revoke(credential: Id, ports: Wired) -> None:
    with ports.catalogue.write() as db:
        if not credentials.revoke(db, id=credential):
            raise HTTPException(404, "There is no such token or link.")
