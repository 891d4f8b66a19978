from datetime import date

import pytest

from fondly import backup
from fondly.catalogue.columns import metadata
from fondly.catalogue.owed import ledger
from fondly.edits import marking, writing
from fondly.errors import FondlyError
from fondly.settings import Settings
from fondly.wiring import Ports


def contents(ports):
    with ports.catalogue.read() as db:
        tables = [table for table in metadata.sorted_tables if table not in (*backup.PASSING, ledger)]
        rows = {table.name: sorted(map(repr, db.execute(table.select()))) for table in tables}
    return rows, {key: ports.store.get(key) for key in ports.store.list("")}


@pytest.fixture
def saved(household, tmp_path):
    ada = household.register("Ada")
    photo = household.photo("2024-05-17 10:00", {"Ada": "happiness"}, uploaded=True)
    video, _ = household.video("2024-05-17 11:00", {2.0: {}}, uploaded=True)
    household.edit(writing.write, date(2024, 5, 17), title="Lake 🌊", note="Two\nlines")
    household.edit(marking.rate, photo, "r" * 32, 5)
    household.edit(marking.set_mark, video, "hidden", True)
    household.correct(photo, 0, "is", ada)
    household.settle()
    backup.back_up(household.ports, tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def test_an_embedded_library_moves_whole_to_the_servers_and_back(
    household, saved, tmp_path, database_url, s3_url
):
    deployed = Ports(Settings(library=tmp_path / "unused", database_url=database_url, s3_url=s3_url))
    deployed.catalogue.migrate()
    backup.restore(deployed, saved)
    assert contents(deployed) == contents(household.ports)
    backup.back_up(deployed, saved)
    laptop = Ports(Settings(library=tmp_path / "laptop"))
    backup.restore(laptop, saved)
    assert contents(laptop) == contents(household.ports)


def test_nothing_is_overwritten(household, saved, tmp_path):
    with pytest.raises(FondlyError, match="not empty"):
        backup.restore(household.ports, saved)
    (tmp_path / "thesis.zip").write_text("mine")
    with pytest.raises(FondlyError, match="not a Fondly backup"):
        backup.back_up(household.ports, tmp_path / "thesis.zip")


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-200], lambda data: data.replace(b"original 0", b"original X")]
)
def test_a_damaged_backup_is_refused_and_fills_no_catalogue(saved, tmp_path, damage):
    saved.write_bytes(damage(saved.read_bytes()))
    ports = Ports(Settings(library=tmp_path / "new"))
    with pytest.raises(FondlyError, match=r"cut short|damaged"):
        backup.restore(ports, saved)
    assert contents(ports)[0]["items"] == []
