"""The household's accounts. What changes them needs a write transaction."""

import uuid
from collections.abc import Sequence

import sqlalchemy as sa

from fondly.accounts import credentials
from fondly.catalogue.access import accounts
from fondly.catalogue.columns import Row
from fondly.catalogue.visibility import Role
from fondly.errors import FondlyError
from fondly.people.members import tidy_name


def everyone(db: sa.Connection) -> Sequence[Row]:
    is_open = accounts.c.password_hash.is_not(None).label("open")
    return db.execute(
        sa.select(accounts.c.id, accounts.c.name, accounts.c.role, is_open).order_by(accounts.c.name)
    ).all()


def find(db: sa.Connection, name: str) -> Row | None:
    """By name, in any case: phones put a capital first."""
    wanted = tidy_name(name).casefold()
    return next((row for row in db.execute(sa.select(accounts)).all() if row.name.casefold() == wanted), None)


def add(db: sa.Connection, name: str, role: Role, password_hash: str) -> str:
    if find(db, name):
        raise FondlyError("Someone already has that name. Choose another.")
    account = uuid.uuid4().hex
    db.execute(
        accounts.insert().values(id=account, name=tidy_name(name), role=role, password_hash=password_hash)
    )
    if role == "admin":
        credentials.revoke(db, kind="setup")
    return account


def admins(db: sa.Connection) -> list[str]:
    return [row.id for row in everyone(db) if row.role == "admin" and row.open]


def set_role(db: sa.Connection, account: str, role: Role) -> None:
    if role != "admin":
        _keep_an_admin(db, account)
    db.execute(accounts.update().where(accounts.c.id == account).values(role=role))


def set_password(db: sa.Connection, account: str, password_hash: str) -> None:
    """Signs the account out everywhere. Its sync apps go on."""
    db.execute(accounts.update().where(accounts.c.id == account).values(password_hash=password_hash))
    for kind in ("session", "reset"):
        credentials.revoke(db, account=account, kind=kind)


def close(db: sa.Connection, account: str) -> None:
    """Takes all access away. The row stays, so its private pictures stay private and can be given back."""
    _keep_an_admin(db, account)
    db.execute(accounts.update().where(accounts.c.id == account).values(password_hash=None))
    credentials.revoke(db, account=account)


def _keep_an_admin(db: sa.Connection, leaving: str) -> None:
    if admins(db) == [leaving]:
        raise FondlyError("This is the only admin. Make someone else an admin first.")
