"""Random secrets that stand for someone. Only their hashes are kept, so each is shown once."""

import hashlib
import secrets
import time
import uuid
from collections.abc import Sequence
from typing import Literal, NamedTuple

import sqlalchemy as sa

from fondly.catalogue.access import accounts, credentials
from fondly.catalogue.columns import Row
from fondly.catalogue.visibility import Audience, Role

Kind = Literal["session", "token", "inbox", "private-inbox", "setup", "invitation", "reset"]
INBOX_KEYS: tuple[Kind, ...] = ("inbox", "private-inbox")  # these can upload and do nothing else
LINKS: tuple[Kind, ...] = ("setup", "invitation", "reset")  # each works once

DAY = 24 * 3600
LIFE_SECONDS: dict[Kind, int] = {
    "session": 90 * DAY,  # a grandparent's tablet should seldom ask for the password
    "invitation": 7 * DAY,
    "setup": DAY,
    "reset": DAY,
}


class Holder(NamedTuple):
    """Whoever showed a valid secret."""

    credential: str
    kind: Kind
    role: Role
    account: str | None  # None for a token from the command line, or a link that makes an account
    name: str | None

    @property
    def audience(self) -> Audience:
        return Audience(self.account, self.role)


def issue(
    db: sa.Connection, kind: Kind, role: Role, *, account: str | None = None, label: str | None = None
) -> str:
    """Returns the secret. Needs a write transaction."""
    secret, now = secrets.token_hex(24), time.time()
    db.execute(credentials.delete().where(credentials.c.expires_at < now))
    whose = {"kind": kind, "role": role, "account": account, "label": label}
    when = {"created_at": now, "expires_at": now + LIFE_SECONDS[kind] if kind in LIFE_SECONDS else None}
    db.execute(credentials.insert().values(id=uuid.uuid4().hex, hash=_hash(secret), **whose, **when))
    return secret


def check(db: sa.Connection, secret: str, *kinds: Kind) -> Holder | None:
    """An account's secrets have the role that the account has now."""
    role = sa.func.coalesce(accounts.c.role, credentials.c.role)
    found = sa.select(credentials.c.id, credentials.c.kind, role, accounts.c.id, accounts.c.name)
    found = found.outerjoin(accounts, accounts.c.id == credentials.c.account)
    row = db.execute(found.where(credentials.c.hash == _hash(secret), _live(kinds))).first()
    return Holder(*row) if row else None


def listed(db: sa.Connection, *kinds: Kind, account: str | None = None) -> Sequence[Row]:
    """Those of one account, or everyone's, with the `owner`'s name and without the hashes."""
    shown = (credentials.c[name] for name in ("id", "kind", "role", "label", "created_at", "expires_at"))
    found = sa.select(*shown, accounts.c.name.label("owner")).select_from(credentials.outerjoin(accounts))
    whose = credentials.c.account == account if account else sa.true()
    return db.execute(found.where(_live(kinds), whose).order_by(credentials.c.created_at)).all()


def revoke(db: sa.Connection, **columns: str) -> int:
    """Ends those whose columns have these values."""
    return db.execute(credentials.delete().filter_by(**columns)).rowcount


def _live(kinds: Sequence[Kind]) -> sa.ColumnElement[bool]:
    running = credentials.c.expires_at.is_(None) | (credentials.c.expires_at > time.time())
    return credentials.c.kind.in_(kinds) & running


def _hash(secret: str) -> str:
    """A fast hash is enough for 192 random bits."""
    return hashlib.sha256(secret.encode()).hexdigest()
