"""Limits and bad days, through the real command line."""

import ctypes
import io
import json
import os
import resource
import zipfile

import pytest
from click.testing import CliRunner
from PIL import Image
from skimage import data as samples

from fondly.cli import main
from fondly.intake.kinds import MAX_FILE_BYTES
from tests.cli.running import Fondly
from tests.photos.making import encoded, exiftool, photo, png_claiming, scene

MEMORY_CAP = 1 << 30  # bytes of data for each process; a 200 MP picture alone would take 800 MB
DROP_CAPABILITY, OVERRIDE_PERMISSIONS = 24, (1, 2)  # of Linux's prctl: makes root obey file modes


@pytest.fixture
def fondly(tmp_path):
    return Fondly(tmp_path / "library", FONDLY_SETTLE_SECONDS="0", FONDLY_WORKERS="1")


def finished(process):
    out, err = process.communicate()
    assert "Traceback" not in err, err
    return (json.loads(out) if process.returncode == 0 else None), err


def limited(kind, amount):
    return lambda: resource.setrlimit(kind, (amount, amount))


def obeying_modes():
    if os.geteuid() == 0:
        for capability in OVERRIDE_PERMISSIONS:
            ctypes.CDLL(None).prctl(DROP_CAPABILITY, capability, 0, 0, 0)


def zip_of_zeros(megabytes):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("a.mp4", "w") as member,
    ):
        for _ in range(megabytes):
            member.write(bytes(1 << 20))
    return file.getvalue()


def test_under_a_memory_cap_200_megapixels_import_and_more_is_refused(home, fondly):
    huge = encoded(scene().convert("L").resize((16320, 12240), Image.Resampling.NEAREST))
    home.put(
        {
            "200MP.jpg": huge,
            "bomb.png": png_claiming(60_000),
            "bomb.zip": zip_of_zeros(300),
            "endless.mp4": b"",
        }
    )
    os.truncate(home.folder / "endless.mp4", MAX_FILE_BYTES + 1)
    run = fondly.start("import", "--json", home.folder, preexec_fn=limited(resource.RLIMIT_DATA, MEMORY_CAP))
    counts, said = finished(run)
    assert counts == {"imported": 1, "duplicates": 0, "skipped": 0, "failed": 3}, said
    assert said.count("limit") == 3
    assert (home.items()["200MP.jpg"].status, home.items()["200MP.jpg"].width) == ("done", 16320)


def test_a_full_disk_and_a_read_only_library_say_so_and_lose_nothing(home, fondly):
    home.put({"a.jpg": photo(1), "locked.jpg": photo(2)})
    (home.folder / "locked.jpg").chmod(0)
    home.catalogue.engine.dispose()
    counts, said = finished(
        fondly.start("import", "--json", home.folder, preexec_fn=limited(resource.RLIMIT_FSIZE, 40_000))
    )
    assert (counts, "can't be written to" in said) == (None, True), said

    everything = [fondly.library, *fondly.library.rglob("*")]
    for path in everything:
        path.chmod(0o500)
    counts, said = finished(fondly.start("import", "--json", home.folder, preexec_fn=obeying_modes))
    assert (counts, "can't be written to" in said) == (None, True), said

    for path in (fondly.library, *fondly.library.rglob("*")):
        path.chmod(0o700)
    counts, said = finished(fondly.start("import", "--json", home.folder, preexec_fn=obeying_modes))
    assert (counts["imported"], counts["failed"], "Permission denied" in said) == (1, 1, True), said
    (home.folder / "locked.jpg").chmod(0o600)
    assert home.scan() == {"imported": 1, "unchanged": 1}


def test_two_imports_at_once_give_one_diary_with_the_better_copy(tmp_path, fondly):
    folder, picture = tmp_path / "pictures", Image.fromarray(samples.astronaut())
    folder.mkdir()
    original = encoded(picture.resize((1024, 1024)), DateTimeOriginal="2020:10:17 23:04:00", Model="Phone")
    (folder / "IMG_1.jpg").write_bytes(original)
    (folder / "IMG-20201018-WA0007.jpg").write_bytes(encoded(picture, options={"quality": 60}))
    region = "{RegionList=[{Area={X=0.44,Y=0.24,W=0.2,H=0.24},Name=Eileen,Type=Face}]}"
    exiftool(f"-XMP-mwg-rs:RegionInfo={region}", folder / "IMG_1.jpg.xmp")
    for seed in range(6):
        (folder / f"{seed}.jpg").write_bytes(photo(seed, "2019:01:01 10:00:00"))
    both = [fondly.start("import", "--json", folder) for _ in range(2)]
    counts = [finished(process)[0] for process in both]
    assert [sum(run[name] for run in counts) for name in ("imported", "failed")] == [8, 0]
    media = fondly.json("media")
    assert [item["status"] for item in media] == ["done"] * 8
    assert [face["person"] for item in media for face in item["faces"]] == [
        "Eileen"
    ] * 2  # named in one, found in both
    picks = [(day["date"], pick["path"]) for day in fondly.json("diary", "2020") for pick in day["pictures"]]
    assert picks == [("2020-10-17", str(folder / "IMG_1.jpg"))]


def test_watch_clock_and_missing(home):
    def run(*arguments):
        result = CliRunner(env={"FONDLY_LIBRARY": str(home.ports.library)}).invoke(
            main, list(map(str, arguments))
        )
        assert result.exit_code == 0, result.output
        return result.stdout

    home.put(
        {"a.jpg": photo(1, "2020:03:02 00:30:00", Model="X1"), "b.jpg": photo(2), "Work/c.jpg": photo(3)}
    )
    run("watch", "add", home.folder, "--exclude", "Work")
    assert json.loads(run("watch", "list", "--json"))["exclude"] == ["Work"]
    home.poll()
    assert sorted(home.items()) == ["a.jpg", "b.jpg"]
    run("clock", "shift", "X1", "-1h")
    assert run("clock", "list").split() == ["1", "X1", "-1h"]
    (home.folder / "a.jpg").unlink()
    home.poll()
    assert run("missing") == f"2020-03-01  {home.folder / 'a.jpg'}\n"
    run("watch", "remove", home.folder)
    assert run("watch", "list") == ""
