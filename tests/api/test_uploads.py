import socket
import time

from fastapi.testclient import TestClient

from fondly.api.app import create_app
from fondly.api.chores import Watcher
from fondly.catalogue import ledger
from fondly.catalogue.computed import locations
from fondly.intake import kinds
from fondly.runners.outcomes import run_stage
from fondly.settings import Settings
from fondly.wiring import Ports
from tests.api.household import jpeg


def ingest(ports):
    """Takes each waiting file through ingest, and through selection if it fails."""
    with ports.catalogue.write() as db:
        waiting = ledger.take(db, "file", 100)
    while waiting:
        waiting += run_stage(waiting.pop(), ports).events


def test_an_upload_is_streamed_stored_and_followed(either_home):
    home, content = either_home, jpeg("a")
    chunks = (content[start : start + 100] for start in range(0, len(content), 100))
    sent = home.member.post("/api/uploads?name=IMG-20201018-WA0007.jpg", content=chunks)
    assert sent.status_code == 202
    url = f"/api/uploads/{sent.json()['batch']}"
    assert home.partner.get(url).status_code == 404
    ingest(home.ports)
    progress = home.member.get(url).json()
    (file,) = progress["files"]
    assert (progress["finished"], file["status"], file["date"]) == (False, "pending", "2020-10-18")
    assert home.member.get(f"/files/{file['media_id']}/original").content == content
    queues = {queue["stage"]: queue["depth"] for queue in home.admin.get("/api/queues").json()["stages"]}
    assert (queues["ingest"], queues["faces"]) == (0, 1)


def test_a_form_may_hold_several_files_and_be_private(home):
    files = [("file", (f"{name}.jpg", jpeg(name))) for name in "ab"]
    assert len(home.member.post("/api/uploads?private=true", files=files).json()["files"]) == 2
    ingest(home.ports)
    assert [len(client.get("/api/media").json()["items"]) for client in (home.member, home.admin)] == [2, 0]
    home.member.post("/api/uploads", files=files[:1])  # as the Private page advises
    ingest(home.ports)
    assert len(home.admin.get("/api/media").json()["items"]) == 1


def test_a_failure_has_a_reason_and_can_be_tried_again(home):
    batch = home.member.post("/api/uploads?name=broken.jpg", content=b"\xff\xd8\xff" * 9).json()["batch"]
    ingest(home.ports)
    (file,) = home.member.get(f"/api/uploads/{batch}").json()["files"]
    (failure,) = home.admin.get("/api/failures").json()["items"]
    assert (file["status"], file["reason"]) == ("failed", failure["reason"])
    assert "broken.jpg" in home.admin.get("/admin").text
    assert home.admin.post("/api/failures/retry", json={"ids": [failure["id"]]}).json() == {"queued": 1}
    assert home.admin.get("/api/queues").json()["owed"]["file"] == 1


def test_limits_on_size(home, monkeypatch):
    assert home.member.post("/api/uploads?name=a.jpg", content=bytes(3 << 20)).status_code == 202
    assert home.nobody.post("/sign-in", data={"name": "a" * (3 << 20)}).status_code == 413
    monkeypatch.setattr(kinds, "MAX_PHOTO_BYTES", 10)
    assert home.member.post("/api/uploads?name=b.jpg", content=jpeg("b")).status_code == 413


def test_pausing_reprocessing_and_model_versions(home):
    home.photo()
    home.admin.put("/api/queues/faces/paused")
    assert [
        queue["stage"] for queue in home.admin.get("/api/queues").json()["stages"] if queue["paused"]
    ] == ["faces"]
    assert home.admin.put("/api/queues/nothing/paused").status_code == 404
    assert home.admin.get("/api/models").json()["detector"] == {"test": 1}
    for which, queued in (("missing", 0), ("all", 1)):
        assert home.admin.post("/api/reprocess", json={"which": which}).json() == {"queued": queued}


def test_watching_a_folder_with_exclusions(home, tmp_path, monkeypatch):
    monkeypatch.setattr("fondly.intake.unfinished.time.time", lambda now=time.time: now() + 600)
    (tmp_path / "share/Work").mkdir(parents=True)
    for name in ("a.jpg", "Work/b.jpg"):
        (tmp_path / "share" / name).write_bytes(jpeg(name))
    assert home.admin.post("/api/folders", json={"path": str(tmp_path / "absent")}).status_code == 422
    folder = home.admin.post(
        "/api/folders", json={"path": str(tmp_path / "share"), "exclude": ["Work"]}
    ).json()
    Watcher(home.ports, 60).tick()
    with home.ports.catalogue.read() as db:
        assert [row.path for row in db.execute(locations.select())] == [str(tmp_path / "share/a.jpg")]
    home.admin.delete(f"/api/folders/{folder['id']}")
    assert home.admin.get("/api/folders").json() == []


def test_an_outage_is_told_as_one(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as closed:
        url = f"postgresql://user:hush@127.0.0.1:{closed.getsockname()[1]}/fondly"
    client = TestClient(create_app(Ports(Settings(library=tmp_path, database_url=url))))
    answers = [
        client.get(path, headers={"authorization": "Bearer a"})
        for path in ("/healthz", "/readyz", "/api/media")
    ]
    assert [answer.status_code for answer in answers] == [200, 503, 503]
    assert not any("hush" in answer.text for answer in answers)
