"""From a folder to a diary, through the real commands and the real models."""

import os
import shutil
import signal
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from fondly.expressions import EMOTIONS
from fondly.sample import make_sample
from tests.cli.running import Fondly

GOOD_FILES = 8


def snapshot(folder):
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()
    }


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    make_sample(folder)
    shutil.copy(folder / "IMG_0001.jpg", folder / "IMG_0001 copy.jpg")
    (folder / "broken.jpg").write_bytes((folder / "IMG_0001.jpg").read_bytes()[:100])
    (folder / "notes.txt").write_text("not a picture")
    return folder


@pytest.fixture(scope="module")
def imported(folder, tmp_path_factory):
    fondly = Fondly(tmp_path_factory.mktemp("home") / "library")
    before = snapshot(folder)
    fondly.first_import = fondly.run("import", folder, "--json")
    assert snapshot(folder) == before
    fondly.first_diary = fondly.json("diary")
    return fondly


def test_import_counts_each_file_and_lists_what_failed(imported):
    result = imported.first_import
    assert (
        result.stdout.strip() == f'{{"imported": {GOOD_FILES}, "duplicates": 1, "skipped": 1, "failed": 1}}'
    )
    assert "broken.jpg" in result.stderr
    assert "fondly export" in result.stderr


def test_media_has_the_documented_fields(imported):
    records = imported.json("media")
    fields = {
        "id",
        "path",
        "kind",
        "taken",
        "utc_offset",
        "date_source",
        "width",
        "height",
        "status",
        "reason",
        "faces",
    }
    assert all(fields <= set(record) for record in records)
    assert {record["kind"] for record in records} == {"photo", "video", "still"}
    by_name = {Path(record["path"]).name: record for record in records}
    assert by_name["broken.jpg"]["status"] == "failed"
    assert by_name["broken.jpg"]["reason"]
    astronaut = by_name["IMG_0002.jpg"]
    assert (astronaut["taken"], astronaut["width"], astronaut["status"]) == (
        "2024-05-17T10:31:00",
        512,
        "done",
    )
    (face,) = astronaut["faces"]
    assert (face["emotion"], tuple(face["scores"])) == ("happiness", EMOTIONS)
    assert sum(face["scores"].values()) == pytest.approx(1, abs=1e-3)


def test_the_diary_leaves_out_the_retake_and_the_blurred_shot(imported):
    assert [day["date"] for day in imported.first_diary] == ["2024-05-17", "2024-05-18", "2024-05-19"]
    names = {Path(picture["path"]).name for picture in imported.first_diary[0]["pictures"]}
    assert len(names & {"IMG_0002.jpg", "IMG_0003.jpg"}) == 1
    assert names & {"IMG_0004.jpg", "IMG_0005.jpg"} == {"IMG_0004.jpg"}
    assert all(picture["reasons"] for day in imported.first_diary for picture in day["pictures"])


def test_a_second_import_does_no_work(imported, folder):
    before = snapshot(imported.library / "store")
    assert imported.json("import", folder) == [
        {"imported": 0, "duplicates": GOOD_FILES + 1, "skipped": 1, "failed": 1}
    ]
    assert snapshot(imported.library / "store") == before


def test_a_member_is_named_in_what_is_imported_and_in_the_export(imported, folder, tmp_path):
    assert "No face" in imported.run("people", "add", "Eileen", folder / "IMG_0001.jpg", status=1).stderr
    imported.run("people", "add", "Eileen", folder / "IMG_0002.jpg")
    named = {
        Path(m["path"]).name for m in imported.json("media") if any(face["person"] for face in m["faces"])
    }
    assert named == {"IMG_0002.jpg", "IMG_0003.jpg", "VID_20240519_160000.mp4"}
    assert [person["name"] for person in imported.json("people", "list")] == ["Eileen"]
    assert len(imported.json("diary", "2024-05", "--person", "eileen", "--method", "redes")) == 2
    imported.run("export", "--out", tmp_path / "diary")
    assert "Eileen seems to be smiling" in (tmp_path / "diary" / "index.html").read_text()


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_an_import_that_is_stopped_carries_on(imported, folder, tmp_path, stop):
    fondly = Fondly(tmp_path / "library")
    process = fondly.start("import", folder, start_new_session=True)
    while not analysed(fondly.library):
        assert process.poll() is None, process.communicate()
        time.sleep(0.02)
    os.killpg(process.pid, stop)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode != 0
    fondly.run("import", folder)
    assert picked(fondly.json("diary")) == picked(imported.first_diary)
    assert [m["status"] for m in fondly.json("media") if m["status"] != "done"] == ["failed"]


def analysed(library):
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"file:{library}/catalogue.db?mode=ro", uri=True)) as db,
    ):
        return db.execute("SELECT count(*) FROM items WHERE status = 'done'").fetchone()[0]
    return 0


def picked(diary):
    return [(day["date"], [picture["id"] for picture in day["pictures"]]) for day in diary]


@pytest.mark.parametrize(
    ("arguments", "env", "message"),
    [
        (["diary", "17/05/2024"], {}, "Write 2024-05-17"),
        (["diary", "--person", "Nobody"], {}, "fondly people add"),
        (["diary"], {"FONDLY_TIMEZONE": "Mars/Olympus"}, "FONDLY_TIMEZONE"),
    ],
)
def test_mistakes_get_a_message(tmp_path, arguments, env, message):
    assert message in Fondly(tmp_path / "library", **env).run(*arguments, status=1).stderr
