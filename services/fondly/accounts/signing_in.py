"""The ways to get a session: a password, a one-time link, or a change of password."""

import time

from fondly.accounts import credentials, passwords, roster
from fondly.catalogue.access import sign_in_failures as failures
from fondly.catalogue.columns import Row
from fondly.catalogue.database import Catalogue, upsert
from fondly.errors import FondlyError
from fondly.people.members import tidy_name

TRIES_FOR_A_NAME = 10
TRIES_FROM_AN_ADDRESS = 30  # a whole household may share one
LOCKED_SECONDS = 15 * 60


class TooManyTries(FondlyError):
    pass


def sign_in(catalogue: Catalogue, name: str, password: str, address: str) -> str:
    """Returns the session's secret."""
    account = _verify(catalogue, name, password, address)
    with catalogue.write() as db:
        return credentials.issue(db, "session", account.role, account=account.id)


def change_password(catalogue: Catalogue, name: str, old: str, new: str, address: str) -> str:
    account = _verify(catalogue, name, old, address)
    password_hash = passwords.hash_password(new)
    with catalogue.write() as db:
        roster.set_password(db, account.id, password_hash)
        return credentials.issue(db, "session", account.role, account=account.id)


def follow_link(catalogue: Catalogue, secret: str, name: str, password: str) -> str:
    """Uses the link up. It makes an account, or gives the account that it names a new password."""
    password_hash = passwords.hash_password(password)
    with catalogue.write() as db:
        link = credentials.check(db, secret, *credentials.LINKS)
        if link is None:
            raise FondlyError("This link has been used or has run out. Ask for a new one.")
        if link.account and link.name:
            roster.set_password(db, link.account, password_hash)
            db.execute(failures.delete().where(failures.c.key == _name_key(link.name)))
        account = link.account or roster.add(db, name, link.role, password_hash)
        credentials.revoke(db, id=link.credential)
        return credentials.issue(db, "session", link.role, account=account)


def _verify(catalogue: Catalogue, name: str, password: str, address: str) -> Row:
    """A try counts before it is checked, so tries made at once can't slip past the limit."""
    by_name, by_address = _name_key(name), f"address {address}"
    with catalogue.write() as db:
        db.execute(failures.delete().where(failures.c.last_at < time.time() - LOCKED_SECONDS))
        for key, limit in ((by_name, TRIES_FOR_A_NAME), (by_address, TRIES_FROM_AN_ADDRESS)):
            count = (
                db.scalar(failures.select().with_only_columns(failures.c["count"]).filter_by(key=key)) or 0
            )
            if count >= limit:
                raise TooManyTries(f"Too many tries. Wait {LOCKED_SECONDS // 60} minutes, then try again.")
            upsert(db, failures, {"key": key, "count": count + 1, "last_at": time.time()})
        account = roster.find(db, name)
    if not passwords.matches(account.password_hash if account else None, password) or account is None:
        raise FondlyError("That name and password don't match.")
    with catalogue.write() as db:
        db.execute(failures.delete().filter_by(key=by_name))
        db.execute(failures.update().filter_by(key=by_address).values(count=failures.c["count"] - 1))
    return account


def _name_key(name: str) -> str:
    return f"name {tidy_name(name).casefold()}"
