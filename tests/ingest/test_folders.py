"""What is in the folder, and what happens to it later."""

import os
import threading
import time

import pytest

from fondly.catalogue import ledger
from fondly.catalogue.computed import items, locations
from fondly.catalogue.owed import ledger as owed
from fondly.catalogue.owed import outbox
from fondly.edits.deleting import delete, purge
from fondly.errors import FondlyError
from fondly.ingest.stage import ingest
from fondly.intake import watching
from fondly.intake.folders import add_paths
from fondly.intake.presence import missing
from tests.ingest.home import Home, zipped
from tests.photos.making import photo, takeout_json, video

CLUTTER = ("@eaDir/a.jpg/T.jpg", "._a.jpg", ".thumbnails/a.png", "#recycle/a.jpg", "a.AAE", "out/a.jpg")


def missing_names(home):
    with home.catalogue.read() as db:
        return [item.path.rpartition("/")[2] for item in missing(db)]


def test_clutter_is_left_out_by_every_route(bring):
    files = {name: photo(seed + 1) for seed, name in enumerate(CLUTTER[:-1])}
    assert list(bring(files | {"a.jpg": photo()})) == ["a.jpg"]


def test_only_the_originals_of_an_apple_library_count(home):
    parts = ("originals/0/a.jpg", "resources/derivatives/0/a_1_105.jpg")
    assert list(home.bring({f"Photos.photoslibrary/{part}": photo(len(part)) for part in parts})) == ["a.jpg"]


def test_what_is_left_out_is_counted(tmp_path):
    home = Home(tmp_path, library=tmp_path / "pictures/library")
    home.put(
        {name: photo(1) for name in (*CLUTTER, "out/.fondly-export", "notes.txt")} | {"sub/a.jpg": photo()}
    )
    home.store.put("derived/preview.jpg", photo(2))
    (tmp_path / "outside.jpg").write_bytes(photo(3))
    for name, target in {"sub/loop": "..", "up": "..", "self": "self", "broken.jpg": "nowhere"}.items():
        (home.folder / name).symlink_to(target)
    os.mkfifo(home.folder / "pipe.jpg")
    assert home.scan() == {"imported": 1, "skipped": 13}


def test_links_out_of_the_folder_are_followed_only_when_someone_asks(home, tmp_path):
    (tmp_path / "nas").mkdir()
    (tmp_path / "nas/a.jpg").write_bytes(photo())
    (home.folder / "nas").symlink_to(tmp_path / "nas")
    assert home.bring({}, "watched") == {}
    assert home.scan() == {"imported": 1}


def test_exclusions_match_names_and_paths(home):
    home.put(
        {
            name: photo(n)
            for n, name in enumerate(("Work/a.jpg", "x/Scans/b.jpg", "x/c.PNG", "Homework/d.jpg"))
        }
    )
    home.scan(exclude=["work/", "**/x/Scans", "*.png"])
    assert list(home.items()) == ["d.jpg"]


def test_any_name_works(bring):
    names = [
        "été 🎂.jpg",
        "100% #1?.jpg",
        'it\'s "it".jpg',
        "-rf.jpg",
        "a\nb.jpg",
        "%2e%2e.jpg",
        "x" * 250 + ".jpg",
    ]
    assert sorted(bring({name: photo(seed) for seed, name in enumerate(names)})) == sorted(names)


def test_a_name_that_is_not_utf8_works(home):
    home.put({os.fsdecode(b"caf\xe9/caf\xe9.jpg"): photo()})
    assert home.scan() == {"imported": 1}


def test_a_bad_file_gets_a_reason_and_the_rest_go_on(bring, home):
    playlist = b"#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\ngood.mov\n#EXT-X-ENDLIST\n"
    bad = {"empty.jpg": b"", "text.png": b"hello", "cut.mov": video()[:300], "list.mp4": playlist}
    assert list(bring(bad | {"good.mov": video()})) == ["good.mov"]
    codes = {name: row.code for name, row in home.failures().items() if row.reason}
    assert codes == {
        "empty.jpg": "empty",
        "text.png": "unsupported",
        "cut.mov": "damaged",
        "list.mp4": "unsupported",
    }


def test_a_path_that_is_not_there_is_named(home):
    with pytest.raises(FondlyError, match="nowhere"):
        home.scan(home.folder / "nowhere")


def test_a_rescan_opens_nothing_and_lists_failures_again(home):
    files = {"a.jpg": photo(), "b.jpg": photo(), "a.jpg.json": takeout_json(1e9), "bad.jpg": b"?"}
    assert home.bring(files | {"c.zip": zipped({"c.jpg": photo(1)})})
    home.pretend_analysed()
    before = home.rows(owed), home.rows(outbox)
    home.put({path.name: bytes(path.stat().st_size) for path in home.folder.iterdir()})  # same size and time
    assert home.scan() == {"unchanged": 3, "skipped": 1, "failed": 1}
    assert (home.rows(owed), home.rows(outbox)) == before


def test_the_same_event_twice_makes_one_item(home):
    home.put({"a.jpg": photo()})
    add_paths([home.folder], **home.where, batch="b")
    with home.catalogue.write() as db:
        (event,) = ledger.take(db, "file", 9)
    for _ in range(2):
        ingest(event, **home.where)
    assert (len(home.rows(items)), len(home.rows(outbox)), home.rows(locations)[0].outcome) == (
        1,
        1,
        "imported",
    )


def test_the_next_import_takes_over_what_a_stopped_one_left(home):
    home.put({"a.jpg": photo()})
    add_paths([home.folder], **home.where, batch="stopped")
    assert home.scan() == {"imported": 1}


def test_a_moved_file_is_not_analysed_again_and_a_lost_one_is_listed(home):
    home.bring({"a.jpg": photo(1), "b.jpg": photo(2), "stays.jpg": photo(3)})
    home.pretend_analysed()
    (home.folder / "a.jpg").rename(home.folder / "moved.jpg")
    (home.folder / "b.jpg").unlink()
    assert home.scan() == {"duplicate": 1, "unchanged": 1, "missing": 2}
    assert (sorted(home.items()), home.rows(owed), missing_names(home)) == (
        ["b.jpg", "moved.jpg", "stays.jpg"],
        [],
        ["b.jpg"],
    )
    home.bring({"b.jpg": photo(2)})
    assert (home.rows(owed), missing_names(home)) == ([], [])


def test_a_share_that_goes_offline_loses_nothing(home, tmp_path):
    home.bring({"2020/a.jpg": photo()}, "watched")
    home.pretend_analysed()
    before = home.rows(locations), home.rows(items)
    home.folder.rename(tmp_path / "away")
    home.poll()
    home.folder.mkdir()  # the bare mount point
    home.poll()
    home.scan()
    (tmp_path / "away").rename(home.folder)
    home.poll()
    assert (home.rows(locations), home.rows(items)) == before


def test_a_file_still_being_copied_is_waited_for_and_imported_once(home):
    content = photo()
    with (home.folder / "a.jpg").open("wb", buffering=0) as copying:
        copying.write(content[:-500])
        assert home.bring({}, "watched") == {}
        finishing = threading.Thread(
            target=lambda: (time.sleep(0.3), copying.write(content[-500:]), copying.close())
        )
        finishing.start()
        assert home.scan() == {"imported": 1}
    finishing.join()
    assert [item.size for item in home.rows(items)] == [len(content)]


def test_a_copy_that_was_cut_off_and_resumed_leaves_one_item(home):
    home.bring({"a.jpg": photo()[:-200]})
    home.bring({"a.jpg": photo()})
    assert [item.size for item in home.rows(items)] == [len(photo())]


@pytest.mark.parametrize("name", ["a.jpg", "a.zip"])
def test_what_was_deleted_does_not_come_back(home, name):
    content = photo() if name == "a.jpg" else zipped({"a.jpg": photo()})
    item = home.bring({name: content})["a.jpg"]
    delete(home.catalogue, home.store, item.id)
    purge(home.catalogue, home.store, item.id)
    home.upload(name, content)
    assert home.bring({f"again/{name}": content}) == {}
    assert list(home.store.list("originals/")) == []


def test_a_private_folder_stays_private_within_a_shared_one(home):
    home.bring({"ann/old.jpg": photo(1)})
    with home.catalogue.write() as db:
        watching.watch(db, home.folder / "ann", private_to="ann")
    found = home.bring(
        {"ann/new.jpg": photo(2), "ann/both.jpg": photo(3), "anniversary/shared.jpg": photo(3)}
    )
    assert {name: item.private_to for name, item in found.items()} == {
        "old.jpg": "ann",
        "new.jpg": "ann",
        "shared.jpg": None,
    }
