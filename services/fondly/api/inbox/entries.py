"""The names that one account's sync apps have sent. Removing or moving a name never touches a picture."""

import posixpath
import time
from collections.abc import Sequence

import sqlalchemy as sa

from fondly.catalogue.access import inbox_entries as table
from fondly.catalogue.columns import Row
from fondly.catalogue.database import Catalogue, upsert


class Entries:
    def __init__(self, catalogue: Catalogue, account: str) -> None:
        self._catalogue, self._account = catalogue, account

    def find(self, path: str) -> Row | None:
        with self._catalogue.read() as db:
            return db.execute(table.select().filter_by(**self._key(path))).first()

    def inside(self, path: str) -> Sequence[Row]:
        with self._catalogue.read() as db:
            return db.execute(table.select().filter_by(account=self._account, folder=_as_folder(path))).all()

    def put(self, path: str, size: int | None, modified: float | None = None) -> None:
        with self._catalogue.write() as db:
            upsert(db, table, self._key(path) | {"size": size, "modified": modified or time.time()})

    def remove(self, path: str) -> None:
        with self._catalogue.write() as db:
            self._remove(db, path)

    def move(self, path: str, to: str) -> None:
        rest = sa.func.substr(table.c.folder, len(_as_folder(path)) + 1, type_=sa.Text)
        with self._catalogue.write() as db:
            self._remove(db, to)
            db.execute(table.update().filter_by(**self._key(path)).values(self._key(to)))
            db.execute(table.update().where(self._below(path)).values(folder=_as_folder(to) + rest))

    def _remove(self, db: sa.Connection, path: str) -> None:
        db.execute(table.delete().filter_by(**self._key(path)))
        db.execute(table.delete().where(self._below(path)))

    def _below(self, path: str) -> sa.ColumnElement[bool]:
        folder = _as_folder(path)  # not LIKE, which ignores case in SQLite
        return (table.c.account == self._account) & (sa.func.substr(table.c.folder, 1, len(folder)) == folder)

    def _key(self, path: str) -> dict[str, str]:
        folder, name = posixpath.split(path.rstrip("/"))
        return {"account": self._account, "folder": _as_folder(folder), "name": name}


def _as_folder(path: str) -> str:
    return path.rstrip("/") + "/"
