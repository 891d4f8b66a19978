import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from fondly.catalogue import access, choices, computed, entered, owed  # noqa: F401  (they declare the tables)
from fondly.catalogue.columns import metadata
from fondly.catalogue.database import FORMAT, Catalogue
from fondly.errors import FondlyError


def test_the_migrations_build_the_tables_that_the_code_uses(home):
    assert home.catalogue.format() == FORMAT
    assert home.ask(lambda db: compare_metadata(MigrationContext.configure(db), metadata)) == []


def test_a_library_from_a_newer_release_is_refused(home):
    home.edit(lambda db: db.execute(sa.text("UPDATE alembic_version SET version_num = '9999'")))
    with pytest.raises(FondlyError, match="newer Fondly"):
        home.catalogue.migrate()


def test_writers_take_turns(home):
    def count_one(_):
        home.edit(lambda db: choices.put(db, "count", (choices.get(db, "count") or 0) + 1))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count_one, range(40)))
    assert home.ask(choices.get, "count") == 40


def test_only_its_owner_can_read_the_library(household):
    household.photo("2024-05-17 10:00")
    library = household.settings.library
    for path in (library, *library.iterdir()):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path


def test_a_new_library_may_be_opened_from_several_sides_at_once(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        for attempt in range(30):
            (library := tmp_path / str(attempt)).mkdir()
            formats = pool.map(lambda folder: Catalogue.in_folder(folder).format(), [library] * 4)
            assert list(formats) == [None] * 4
