import io
import os
import zipfile

from fondly.api.routes.export import remove_abandoned
from tests.api.household import DAY


def test_a_download_of_originals_holds_only_what_its_member_may_see(home):
    ours, mine = home.photo(), home.photo(private_to="member")
    expected = {home.member.get(f"/files/{item}/original").content for item in (ours, mine)}
    home.photo(private_to="partner")
    home.member.put(f"/api/hidden/media/{home.photo()}")
    with zipfile.ZipFile(io.BytesIO(home.member.get("/api/export?format=originals").content)) as archive:
        assert {archive.read(name) for name in archive.namelist() if DAY in name} == expected
    assert not list(home.ports.library.glob(".export-*"))


def test_a_book_comes_as_one_pdf(home):
    home.photo()
    assert home.member.get(f"/api/export?format=pdf&when={DAY}").content.startswith(b"%PDF")
    assert not list(home.ports.library.glob(".export-*"))


def test_a_browser_is_told_in_a_page_when_there_is_nothing(home):
    answer = home.member.get("/api/export?when=1999", headers={"accept": "text/html"})
    assert (answer.status_code, "<p>The diary has nothing for that time.</p>" in answer.text) == (422, True)


def test_what_a_killed_server_left_behind_is_removed(tmp_path):
    for name in (".export-old", ".export-busy", "store"):
        (tmp_path / name).mkdir()
    for name in (".export-old", "store"):
        os.utime(tmp_path / name, (0, 0))
    remove_abandoned(tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == [".export-busy", "store"]
