"""Several files of one shot, and files that change."""

from datetime import datetime

import pytest
import sqlalchemy as sa

from fondly.catalogue.computed import items
from fondly.catalogue.visibility import HOUSEHOLD, visible
from fondly.edits.deleting import delete
from fondly.edits.marking import set_mark
from fondly.intake.presence import missing
from fondly.media.photo import open_photo
from fondly.selection.copies import join_copies
from fondly.vision import likeness
from tests.ingest.home import FILE_SECONDS
from tests.photos.making import exiftool, photo, scene, video
from tests.photos.raw import dng

TOKYO_MORNING, IN_UTC = "2021:06:05 10:00:00", "2021-06-05T01:00:01Z"
LIVE_ID = "570F1469-0000-4E50-9875-05F21D5BD166"
APPLE_NOTE = b"Apple iOS\0\0\1MM\0\1\0\x11\0\2\0\0\0\x25\0\0\0\x20\0\0\0\0" + LIVE_ID.encode() + b"\0"

FILES = {
    "IMG_0001.HEIC": photo(1, TOKYO_MORNING, form="HEIF"),
    "IMG_0001.MOV": video(1, creation_time=IN_UTC),
    "IMG_E0001.JPG": photo(2, TOKYO_MORNING),
    "DSC_0002.dng": dng(scene(3), 1, TOKYO_MORNING),
    "DSC_0002.JPG": photo(3, TOKYO_MORNING),
    "DSC_0002-bearbeitet.JPG": photo(4),
    "DSC_0002(1).JPG": photo(5, TOKYO_MORNING),
    "renamed.heic": photo(6, "2019:01:01 10:00:00", form="HEIF", Make="Apple", MakerNote=APPLE_NOTE),
    "clip.mov": video(6, **{"com.apple.quicktime.content.identifier": LIVE_ID}),
    "IMG_0003.JPG": photo(7, "2012:01:01 10:00:00"),
    "IMG_0003.MOV": video(7, creation_time=IN_UTC),
    "party.jpg": photo(8),
    "party.png": photo(9, form="PNG"),
    "party.mp4": video(8, seconds=20),
}


def test_the_files_of_one_shot_are_one_moment_on_one_day(bring, home):
    found = bring(FILES)
    assert [moment for moment in home.moments() if len(moment) > 1] == [
        ["DSC_0002-bearbeitet.JPG", "DSC_0002.JPG", "DSC_0002.dng"],
        ["IMG_0001.HEIC", "IMG_0001.MOV", "IMG_E0001.JPG"],
        ["clip.mov", "renamed.heic"],
    ]
    assert found["IMG_0001.MOV"].taken == found["DSC_0002-bearbeitet.JPG"].taken == datetime(2021, 6, 5, 10)
    assert (
        found["DSC_0002.dng"].standing
        < found["DSC_0002.JPG"].standing
        < found["DSC_0002-bearbeitet.JPG"].standing
    )


def test_gopro_chapters_follow_each_other_and_proxies_are_no_pictures(bring):
    gopro = {"seconds": 10, "handler": "GoPro AVC", "creation_time": "2021-07-04T18:51:00Z"}
    chapters = {f"GH0{number}0042.MP4": video(number, **gopro) for number in (1, 2, 3)}
    found = bring(chapters | {"GL010042.LRV": video(4), "GH010042.THM": photo()})
    assert {name: item.taken.second for name, item in found.items()} == dict(
        zip(chapters, (0, 10, 20), strict=True)
    )


def analysed(home, item):
    with home.store.open(item.ref) as file, home.catalogue.write() as db:
        results = {
            "status": "done",
            "models": {},
            "fingerprint": likeness.fingerprint(open_photo(file, 640).pixels),
        }
        join_copies(
            db, db.execute(items.update().filter_by(id=item.id).values(results).returning(items)).one()
        )


@pytest.mark.parametrize("taken", [TOKYO_MORNING, None])
@pytest.mark.parametrize(
    "change", ["-Subject=beach", "-Orientation#=6", "-DateTimeOriginal=2001:02:03 04:05:06"]
)
def test_a_hidden_photo_stays_hidden_when_another_program_changes_it(home, taken, change):
    before = home.bring({"a.jpg": photo(1, taken)})["a.jpg"]
    analysed(home, before)
    with home.catalogue.write() as db:
        set_mark(db, before.id, "hidden", True)
    exiftool("-overwrite_original", change, home.folder / "a.jpg")
    assert home.scan() == {"imported": 1}
    with home.catalogue.read() as db:
        assert db.scalars(sa.select(items.c.id).where(visible(HOUSEHOLD))).all() == []
    old, new = sorted(home.rows(items), key=lambda item: item.standing)
    assert old.id == before.id
    assert old.taken == new.taken == (datetime(2001, 2, 3, 4, 5, 6) if "Date" in change else before.taken)


@pytest.mark.parametrize("taken", [TOKYO_MORNING, None])
def test_a_deleted_photo_stays_away_when_retagged_but_its_name_is_free(home, taken):
    before = home.bring({"a.jpg": photo(1, taken)})["a.jpg"]
    analysed(home, before)
    delete(home.catalogue, home.store, before.id)
    for change in ("-Subject=beach", "-Orientation#=6", "-DateTimeOriginal=2001:02:03 04:05:06"):
        exiftool("-overwrite_original", change, home.folder / "a.jpg")
        assert home.scan() == {"skipped": 1}
    home.put({"a.jpg": photo(2)})
    assert home.scan() == {"imported": 1}


def test_another_picture_under_an_old_name_is_another_moment(home):
    before = home.bring({"a.jpg": photo(1)})["a.jpg"]
    analysed(home, before)
    home.put({"a.jpg": photo(2)}, FILE_SECONDS + 1)
    home.scan()
    assert len({item.moment for item in home.rows(items)}) == 2
    with home.catalogue.read() as db:
        assert [item.id for item in missing(db)] == [before.id]
