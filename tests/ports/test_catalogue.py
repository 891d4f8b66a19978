"""One contract for SQLite and PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from fondly.catalogue import access, choices, leases, ledger, outbox
from fondly.catalogue.computed import faces
from fondly.catalogue.database import FORMAT, Catalogue
from fondly.errors import as_fondly_error
from fondly.events.public import DiaryUpdated
from fondly.selection.dispatcher import Dispatcher


@pytest.fixture(params=["sqlite", "postgresql"])
def catalogue(request, tmp_path):
    url = (
        f"sqlite:///{tmp_path}/c.db" if request.param == "sqlite" else request.getfixturevalue("database_url")
    )
    catalogue = Catalogue(url)
    assert catalogue.format() is None
    catalogue.migrate()
    yield catalogue
    catalogue.engine.dispose()


def owe(catalogue, count):
    with catalogue.write() as db:
        for number in range(count):
            ledger.owe(db, ledger.Debt(f"item{number}", "photo", "ref", number))


def test_migrations_give_the_tables_that_the_code_declares(catalogue):
    catalogue.migrate()
    assert catalogue.format() == FORMAT
    with catalogue.read() as db:
        assert compare_metadata(MigrationContext.configure(db), access.metadata) == []


def test_a_failed_write_leaves_nothing_and_references_are_enforced(catalogue):
    def write():
        with catalogue.write() as db:
            choices.put(db, "name", 1)
            db.execute(faces.insert().values(item="none", position=0, face={}, scores=[], embedder="e"))

    with pytest.raises(sa.exc.IntegrityError):
        write()
    with catalogue.read() as db:
        assert choices.get(db, "name") is None


def test_writers_take_turns(catalogue):
    def count(_):
        with catalogue.write() as db:
            choices.put(db, "count", (choices.get(db, "count") or 0) + 1)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(count, range(40)))
    with catalogue.read() as db:
        assert choices.get(db, "count") == 40


def test_a_read_sees_one_moment_and_holds_up_no_writer(catalogue):
    text = {"note": "Zoë's '; -- 100% 🎂"}
    with catalogue.read() as before:
        assert choices.get(before, "name") is None
        with catalogue.write() as db:
            choices.put(db, "name", text)
        assert choices.get(before, "name") is None
    with catalogue.read() as after:
        assert choices.get(after, "name") == text


def test_one_dispatcher_sends_a_window_newest_first_and_a_job_closes_once(catalogue):
    owe(catalogue, 5)
    first, rival = (Dispatcher(catalogue, {"photo": 2}, bus_outlives_holder=True) for _ in range(2))
    newest, older = (event.job for event in first.due())
    assert (newest.item, older.item) == ("item4", "item3")
    assert first.due() == rival.due() == []
    with catalogue.write() as db:
        ledger.owe(db, ledger.Debt(older.item, "video", "ref", 0))
        assert [ledger.close(db, job) for job in (newest, newest, older)] == ["photo", None, None]
    first.resign()
    assert [event.job.item for event in rival.due()] == ["item2", "item1"]


def test_a_lease_has_one_holder_until_it_runs_out(catalogue):
    with catalogue.write() as db:
        assert leases.hold(db, "job", "first", -1)
        assert leases.hold(db, "job", "second", 600)
        assert not leases.hold(db, "job", "first", 600)


def test_the_outbox_keeps_its_order_and_never_reuses_a_position(catalogue):
    news = DiaryUpdated(date=date(2024, 5, 17), revision=1, picture_ids=())
    with catalogue.write() as db:
        outbox.emit(db, news)
        seen = outbox.newest(db)
        db.execute(outbox.outbox.delete())
        for revision in (2, 3):
            outbox.emit(db, news.model_copy(update={"revision": revision}))
        assert [letter.event["data"]["revision"] for letter in outbox.after(db, seen)] == [2, 3]


def test_migrations_may_run_at_once(database_url):
    catalogues = [Catalogue(database_url) for _ in range(3)]
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(Catalogue.migrate, catalogues))
    assert catalogues[0].format() == FORMAT


def test_an_outage_of_postgresql_is_no_fault_of_a_file_and_passes(servers, database_url):
    catalogue = Catalogue(database_url)
    catalogue.migrate()
    with pytest.raises(sa.exc.DBAPIError) as midway, catalogue.write():
        servers.daemons["postgres"].kill()
    with pytest.raises(sa.exc.DBAPIError) as later:
        owe(catalogue, 1)
    assert all("FONDLY_DATABASE_URL" in str(as_fondly_error(error.value)) for error in (midway, later))
    servers.start("postgres")
    owe(catalogue, 1)
