"""Opening the catalogue, on SQLite or PostgreSQL."""

import fcntl
import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from fondly.errors import FondlyError

FORMAT = "0001"  # the newest migration
WRITER_LOCK = 0xF0D1  # any number: it names our PostgreSQL advisory lock
BUSY_SECONDS = 120  # how long a writer waits its turn; naming a large library is the longest one
KEYS_A_STATEMENT = 1000  # both databases limit a statement's parameters


class Catalogue:
    """Writers take turns on both back ends, so a write transaction may check and then act."""

    def __init__(self, url: str | sa.URL) -> None:
        url = sa.make_url(url)
        self._sqlite = url.get_backend_name() == "sqlite"
        if self._sqlite:
            self.engine = sa.create_engine(url, connect_args={"timeout": BUSY_SECONDS}, hide_parameters=True)
            sa.event.listen(self.engine, "connect", _prepare_sqlite)
        else:
            self.engine = sa.create_engine(
                url.set(drivername="postgresql+psycopg"),
                pool_pre_ping=True,
                hide_parameters=True,
                connect_args={"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 30_000},
            )

    @classmethod
    def in_folder(cls, library: Path) -> "Catalogue":
        file = library / "catalogue.db"
        catalogue, folder = cls(sa.URL.create("sqlite", database=str(file))), os.open(library, os.O_RDONLY)
        try:  # the first connection turns WAL on, for which SQLite fails rather than wait for another process
            fcntl.flock(folder, fcntl.LOCK_EX)
            if not file.exists():
                file.touch(mode=0o600)
            catalogue.engine.connect().close()
        finally:
            os.close(folder)
        return catalogue

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        """One consistent view, which never waits for a writer."""
        with self.engine.connect() as db:
            db.exec_driver_sql("BEGIN" if self._sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield db

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        with self.engine.begin() as db:
            db.exec_driver_sql(
                "BEGIN IMMEDIATE" if self._sqlite else f"SELECT pg_advisory_xact_lock({WRITER_LOCK})"
            )
            yield db

    def format(self) -> str | None:
        with self.read() as db:
            if not sa.inspect(db).has_table("alembic_version"):
                return None
            return db.scalar(
                sa.select(sa.column("version_num", sa.Text)).select_from(sa.table("alembic_version"))
            )

    def migrate(self) -> None:
        found = self.format()
        if found == FORMAT:
            return
        if found is not None and found > FORMAT:
            raise FondlyError(
                f"This library is in format {found}, from a newer Fondly. Upgrade Fondly to open it."
            )
        from alembic import command, config

        with self.write() as db:
            settings = config.Config(attributes={"connection": db})
            settings.set_main_option("script_location", "fondly.catalogue:migrations")
            command.upgrade(settings, "head")


def upsert(db: sa.Connection, table: sa.Table, values: Mapping[str, Any]) -> None:
    """Updates the row with this primary key, or adds it. Safe because writers take turns."""
    same = [column == values[column.name] for column in table.primary_key]
    if not db.execute(table.update().where(*same).values(dict(values))).rowcount:
        db.execute(table.insert().values(dict(values)))


def upsert_all(db: sa.Connection, table: sa.Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """`upsert` for a table with a key of one column. New rows go in one statement, a tenth of the cost."""
    (key,) = table.primary_key
    latest = {row[key.name]: row for row in rows}
    wanted = list(latest)
    for start in range(0, len(wanted), KEYS_A_STATEMENT):
        for known in db.scalars(
            sa.select(key).where(key.in_(wanted[start : start + KEYS_A_STATEMENT]))
        ).all():
            upsert(db, table, latest.pop(known))
    if latest:
        db.execute(table.insert(), list(latest.values()))


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # we say BEGIN ourselves
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
