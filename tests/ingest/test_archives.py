"""Archives and uploads: limits, and names that point elsewhere."""

import io
import stat
import zipfile

import pytest

from fondly.catalogue import media
from fondly.catalogue.visibility import Audience
from fondly.errors import BadFile
from fondly.intake import archives, kinds
from tests.ingest.home import zipped
from tests.photos.making import photo


def test_names_in_an_archive_never_become_paths(home, tmp_path):
    (tmp_path / "other.jpg").write_bytes(photo(9))
    file = io.BytesIO(
        zipped({"../../up.jpg": photo(1), f"{tmp_path}/absolute.jpg": photo(2), "a\\b.jpg": photo(3)})
    )
    with zipfile.ZipFile(file, "a") as archive:
        link = zipfile.ZipInfo("link.jpg")
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        archive.writestr(link, str(tmp_path / "other.jpg"))
    assert sorted(home.bring({"a.zip": file.getvalue()})) == ["absolute.jpg", "b.jpg", "up.jpg"]
    assert [path.name for path in tmp_path.rglob("*.jpg")] == ["other.jpg"]


def test_our_own_backup_is_left_out(home):
    assert home.bring({"backup.zip": zipped({".fondly-export": b"", "store/a.jpg": photo()})}) == {}


def test_a_damaged_member_fails_alone(home):
    whole = zipped({"a.jpg": photo(1), "b.jpg": photo(2)}, zipfile.ZIP_STORED)
    assert list(home.bring({"a.zip": whole[:900] + b"?" + whole[901:]})) == ["b.jpg"]
    assert home.failures()["a.jpg"].code == "damaged"


@pytest.mark.parametrize("route", ["folder", "upload"])
def test_an_archive_past_a_limit_is_refused_with_nothing_unpacked(home, monkeypatch, route):
    monkeypatch.setattr(archives, "FREE_EXPANSION_BYTES", 1 << 20)
    monkeypatch.setattr(archives, "MAX_MEMBERS", 10)
    monkeypatch.setattr(archives, "MAX_DIRECTORY_BYTES", 2000)
    good = {"a.jpg": photo()}
    refused = {
        "expands.zip": (zipped(good | {"b.jpg": bytes(2 << 20)}), "too_large"),
        "many.zip": (zipped(good | {f"{n}.txt": b"" for n in range(10)}), "too_large"),
        "long list.zip": (zipped(good | {"x" * 3000: b""}), "too_large"),
        "cut.zip": (zipped(good)[:-30], "damaged"),
        "bzip2.zip": (zipped(good, zipfile.ZIP_BZIP2), "unsupported"),
    }
    assert home.bring({name: content for name, (content, _) in refused.items()}, route) == {}
    assert {name: row.code for name, row in home.failures().items()} == {
        n: code for n, (_, code) in refused.items()
    }
    assert list(home.store.list("originals/")) == []


def test_an_upload_past_the_limit_is_refused(home, monkeypatch):
    monkeypatch.setattr(kinds, "MAX_PHOTO_BYTES", 100)
    with pytest.raises(BadFile, match="limit"):
        home.upload("a.jpg", photo())
    assert list(home.store.list("originals/")) == []


def test_an_upload_of_an_unknown_kind_is_kept_and_tried(home):
    home.upload("blob", photo())
    home.upload("a.future", b"a format of the future")
    assert list(home.items()) == ["blob"]
    assert home.store.get(home.failures()["a.future"].ref) == b"a format of the future"


def test_a_private_upload_opens_up_only_when_the_household_has_the_picture_too(home):
    home.upload("secret name.jpg", photo(), owner="ann", private=True)
    assert home.items()["secret name.jpg"].private_to == "ann"
    home.upload("a.jpg", photo(), owner="ben")
    assert home.items()["a.jpg"].private_to is None


def test_two_members_who_keep_one_file_private_each_see_it(home):
    home.upload("ann's name for it.jpg", photo(), owner="ann", private=True)
    home.upload("b.jpg", photo(), owner="ben", private=True)
    with home.catalogue.read() as db:
        seen = {who: media.read(db, audience=Audience(who, "admin")) for who in ("ann", "ben", "cy")}
    assert {who: len(found) for who, found in seen.items()} == {"ann": 1, "ben": 1, "cy": 0}
    assert "ann" not in seen["ben"][0].row.path
