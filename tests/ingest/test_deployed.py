"""Intake and ingest on a real PostgreSQL and MinIO."""

import shutil

from fondly.intake.clocks import cameras, set_shift
from fondly.intake.presence import missing
from tests.ingest import test_dates, test_moments
from tests.ingest.home import Home
from tests.photos.making import photo


def test_the_same_dates_and_moments_as_embedded(tmp_path, database_url, s3_url):
    home = Home(tmp_path, database_url=database_url, s3_url=s3_url)
    found = home.bring(test_dates.FILES)
    assert {name: test_dates.taken(item) for name, item in found.items()} == test_dates.TAKEN
    home.bring(test_moments.FILES, "upload")
    assert ["IMG_0001.HEIC", "IMG_0001.MOV", "IMG_E0001.JPG"] in home.moments()
    with home.catalogue.write() as db:
        set_shift(db, "Acme R1", 60)
        assert ("Acme R1", 1, 60) in cameras(db)
    home.catalogue.engine.dispose()


def test_with_s3_each_content_is_copied_once_and_outlives_its_folder(tmp_path, database_url, s3_url):
    in_place = Home(tmp_path, database_url=database_url)
    in_place.bring({"before.jpg": photo(1), "gone.jpg": photo(2)})
    (in_place.folder / "gone.jpg").unlink()
    home = Home(tmp_path, database_url=database_url, s3_url=s3_url)
    found = home.bring({"a.jpg": photo(), "b.jpg": photo()})
    shutil.rmtree(home.folder)
    assert len(list(home.store.list("originals/"))) == 2
    assert home.store.get(found["before.jpg"].ref) == photo(1)
    with home.catalogue.read() as db:
        assert [item.id for item in missing(db)] == [found["gone.jpg"].id]
    for each in (in_place, home):
        each.catalogue.engine.dispose()
