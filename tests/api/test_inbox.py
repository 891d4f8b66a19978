"""The WebDAV inbox, with rclone as the phone."""

import base64
import os
import shutil
import socket
import subprocess

import pytest

from benchmarks.shared_data import REPOSITORY
from deploy import conda
from fondly.catalogue.computed import locations
from tests.api.conftest import listening
from tests.api.household import jpeg

NAMES = ("IMG_1.jpg", "2024/été 100% #1?.jpg", "2024/May/a;b&c+d.jpg")
MODIFIED = 1_500_000_000


def arrived(home):
    with home.ports.catalogue.read() as db:
        return db.execute(locations.select().order_by(locations.c.path)).all()


@pytest.fixture
def dav(home):
    key = home.secret("member", "inbox")
    return lambda method, path, **more: home.nobody.request(method, f"/dav{path}", auth=("", key), **more)


def test_rclone_sends_each_file_once(either_home, tmp_path):
    home, phone = either_home, tmp_path / "phone"
    program = shutil.which("rclone") or conda.ensure(REPOSITORY / ".tools/rclone", "rclone") / "rclone"
    for name in NAMES:
        (phone / name).parent.mkdir(parents=True, exist_ok=True)
        (phone / name).write_bytes(jpeg(name))
        os.utime(phone / name, (MODIFIED, MODIFIED))
    key = home.member.post("/api/inbox-keys", json={"label": "phone"}).json()["secret"]

    def rclone(*arguments):
        command = [program, "--config", tmp_path / "rclone.conf", *arguments]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    with listening(home.app) as port:
        rclone(
            "config",
            "create",
            "inbox",
            "webdav",
            f"url=http://127.0.0.1:{port}/dav/",
            "vendor=rclone",
            "user=me",
            f"pass={key}",
            "--obscure",
        )
        rclone("copy", phone, "inbox:Camera")
        first = arrived(home)
        assert [row.path for row in first] == sorted(f"Camera/{name}" for name in NAMES)
        assert {(row.owner, row.modified_ns) for row in first} == {
            (home.accounts["member"], MODIFIED * 10**9)
        }
        assert {home.ports.store.get(row.ref) for row in first} == set(map(jpeg, NAMES))
        (phone / NAMES[0]).unlink()
        rclone("sync", phone, "inbox:Camera")
        assert arrived(home) == first  # nothing was sent again, and no picture went with its name
        assert sorted(rclone("lsf", "-R", "--files-only", "inbox:Camera").splitlines()) == sorted(NAMES[1:])


def test_a_key_uploads_and_reads_nothing(home, dav):
    assert dav("PUT", "/a.jpg", content=jpeg("a")).status_code == 201
    assert dav("GET", "/a.jpg").status_code == 403
    assert "a.jpg" in dav("PROPFIND", "/", headers={"depth": "1"}).text
    listing = home.nobody.request("PROPFIND", "/dav/", auth=("", home.secret("partner", "inbox")))
    assert (listing.status_code, "a.jpg" in listing.text) == (207, False)
    for client in (home.nobody, home.admin):
        assert client.put("/dav/b.jpg", content=b"b").status_code == 401
    assert home.nobody.put("/dav/b.jpg", auth=("", "a guess")).status_code == 401


def test_a_private_key_makes_a_private_source(home):
    key = home.member.post("/api/inbox-keys", json={"label": "phone", "private": True}).json()["secret"]
    home.nobody.put("/dav/a.jpg", content=jpeg("a"), auth=("", key))
    assert [row.private_to for row in arrived(home)] == [home.accounts["member"]]


def test_an_app_that_renames_what_it_sent_loses_nothing(home, dav):
    dav("MKCOL", "/new")
    dav("PUT", "/new/a.jpg.part", content=jpeg("a"))
    assert dav("MOVE", "/new/a.jpg.part", headers={"destination": "/dav/new/a.jpg"}).is_success
    assert dav("MOVE", "/new", headers={"destination": "/dav/old"}).is_success
    assert dav("PROPFIND", "/old/a.jpg").status_code == 207
    assert [row.path for row in arrived(home)] == ["new/a.jpg"]
    dav("PUT", "/.b", content=jpeg("b"))  # not kept, so the app must not be told that it is
    assert dav("MOVE", "/.b", headers={"destination": "/dav/b.jpg"}).status_code == 403


@pytest.mark.parametrize("start", ["PUT /dav/cut.jpg", "POST /api/uploads?name=cut.jpg"])
def test_half_a_file_is_not_kept(home, start):
    in_dav = "dav" in start
    secret = home.secret("member", "inbox" if in_dav else "token")
    login = f"Basic {base64.b64encode(f':{secret}'.encode()).decode()}" if in_dav else f"Bearer {secret}"
    head = f"{start} HTTP/1.1\r\nhost: a\r\nauthorization: {login}\r\n"
    head += "content-length: 99999\r\nexpect: 100-continue\r\n\r\n"
    with listening(home.app) as port, socket.create_connection(("127.0.0.1", port)) as phone:
        phone.sendall(head.encode())
        assert b"100 Continue" in phone.recv(100)
        phone.sendall(jpeg("cut"))
    assert arrived(home) == []


def test_odd_requests_get_no_server_error(dav):
    dav("PUT", "/a.jpg", content=jpeg("a"))
    for method in (
        "OPTIONS",
        "GET",
        "HEAD",
        "POST",
        "PUT",
        "MKCOL",
        "PROPFIND",
        "PROPPATCH",
        "COPY",
        "LOCK",
        "DELETE",
    ):
        for path in ("/", "/a.jpg", "/absent/b", "/%00", "/" + "x" * 700):
            status = dav(method, path, headers={"destination": "/dav/c.jpg"}).status_code
            assert status < 500 or status == 501, (method, path, status)
