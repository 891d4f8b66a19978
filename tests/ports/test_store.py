"""One contract for the folder and for S3, and then what only S3 can get wrong."""

import hashlib
import io
import random
import tracemalloc
from contextlib import suppress

import pytest

from fondly.adapters.folder_store import FolderStore
from fondly.adapters.s3_reader import BLOCK_BYTES, HEAD_BYTES, RangeReader
from fondly.adapters.s3_store import PART_BYTES, S3Store
from fondly.errors import BadFile, FondlyError, MissingObject

BLOB = random.Random(0).randbytes(HEAD_BYTES + 3 * BLOCK_BYTES + 17)


@pytest.fixture(params=["folder", "s3"])
def store(request, tmp_path):
    return FolderStore(tmp_path) if request.param == "folder" else S3Store(request.getfixturevalue("s3_url"))


class Zeros(io.RawIOBase):
    """A stream that can't seek or tell its length, as an upload can't."""

    def __init__(self, size, then=None):
        self.left, self.then = size, then

    def read(self, size=-1):
        if not self.left and self.then:
            raise self.then
        size = min(size, self.left)
        self.left -= size
        return bytes(size)


@pytest.mark.parametrize("size", [0, 1, HEAD_BYTES, len(BLOB)])
def test_what_is_put_comes_back(store, size):
    store.put("a/b", b"older")
    store.put("a/b", BLOB[:size])
    assert store.exists("a/b")
    assert store.get("a/b") == BLOB[:size]


def test_keys_may_hold_any_name(store):
    key = "uploads/1/Zoë's 50% + más #1?.jpg"
    store.put(key, b"x")
    assert list(store.list("uploads/")) == [key]
    assert store.get(key) == b"x"


def test_a_missing_object_is_told_apart(store):
    assert not store.exists("a/none")
    with pytest.raises(MissingObject, match="a/none"):
        store.open("a/none")


def test_seeking_and_reading_match_a_file(store):
    store.put("a/b", BLOB)
    rng, twin = random.Random(1), io.BytesIO(BLOB)
    with store.open("a/b") as file:
        for _ in range(60):
            place = rng.choice(
                [(rng.randrange(len(BLOB) + 9), 0), (rng.randrange(99), 1), (-rng.randrange(99), 2)]
            )
            size = rng.choice([1, 5000, BLOCK_BYTES + 1])
            assert (file.seek(*place), file.read(size)) == (twin.seek(*place), twin.read(size))


def test_listing_and_deleting_keep_to_their_prefix(store):
    for key in ("work/a/1/x", "work/a/2/y", "work/ab/1/z"):
        store.put(key, b"x")
    assert sorted(store.list("work/a/")) == ["work/a/1/x", "work/a/2/y"]
    store.delete("work/a/")
    store.delete("work/a/")
    assert list(store.list("work/")) == ["work/ab/1/z"]


def test_removing_an_object_leaves_its_neighbours(store):
    for key in ("work/a/1/x", "work/a/1/xy"):
        store.put(key, b"x")
    store.remove("work/a/1/x")
    store.remove("work/a/1/x")
    assert list(store.list("work/")) == ["work/a/1/xy"]


def test_a_key_cannot_climb_out(store):
    with pytest.raises(ValueError, match=r"key|name"):
        store.put("a/../../b", b"x")


@pytest.mark.parametrize("size", [10, PART_BYTES + 10])
def test_a_broken_write_leaves_the_old_object(store, size):
    store.put("a/b", b"old")
    with pytest.raises(ConnectionError):
        store.write("a/b", Zeros(size, then=ConnectionError()))
    assert store.get("a/b") == b"old"
    assert list(store.list("a/")) == ["a/b"]


def test_a_long_stream_passes_through_in_bounded_memory(store):
    size = 8 * PART_BYTES
    tracemalloc.start()
    store.write("a/b", Zeros(size))
    with store.open("a/b") as file:
        hashlib.file_digest(file, "md5")
        assert file.tell() == size
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    store.delete("a/")
    assert peak < 5 * PART_BYTES


def test_an_original_in_place_opens_by_its_uri(store, tmp_path):
    (tmp_path / "a b.jpg").write_bytes(b"x")
    with store.open((tmp_path / "a b.jpg").as_uri()) as file:
        assert file.read() == b"x"


def test_only_the_parts_that_are_read_are_fetched():
    fetched = []

    def fetch(offset, length):
        fetched.append(length)
        return bytes(length), 50 << 30

    with io.BufferedReader(RangeReader(fetch)) as file:
        for place in (0, 49 << 30, 0, 49 << 30):
            file.seek(place)
            assert len(file.read(1000)) == 1000
    assert sum(fetched) == HEAD_BYTES + BLOCK_BYTES


def test_an_outage_is_not_taken_for_a_damaged_file(servers, s3_url):
    store = S3Store(s3_url)
    store.put("a/b", BLOB)

    def decode():
        with store.open("a/b") as file:
            servers.daemons["minio"].kill()
            with suppress(Exception):
                file.read()
            raise BadFile("damaged", "It is cut short.")

    with pytest.raises(FondlyError, match="FONDLY_S3_URL"):
        decode()
    servers.start("minio")
    assert store.get("a/b") == BLOB


@pytest.mark.parametrize(
    "url", ["minio:9000", "http://k:hunter2@127.0.0.1", "http://k:hun/ter2@127.0.0.1/bucket"]
)
def test_a_malformed_url_is_refused_without_being_shown(url):
    with pytest.raises(FondlyError, match="FONDLY_S3_URL must look like") as refusal:
        S3Store(url)
    assert "ter2" not in str(refusal.value)
