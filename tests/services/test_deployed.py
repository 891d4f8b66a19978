"""The whole stack on real servers, when nothing goes wrong."""

import asyncio
import json
import os
import subprocess

import httpx
import jsonschema_rs
import nats
import pytest

from deploy.processes import wait_for
from deploy.programs import ROOT
from deploy.smoke import smoke
from deploy.stack import FONDLY
from fondly.bus.lost_work import sent_jobs
from fondly.bus.subjects import subject_of
from fondly.cli.service import SERVICES
from fondly.events.work import PictureReady
from tests.services.bus import on_bus

SECONDS = 400


def records(output):
    return [json.loads(line) for line in output.splitlines()]


@pytest.fixture(scope="module")
def token(stack):
    return stack.fondly("token").strip()


@pytest.fixture
def api(stack, token):
    headers = {"Authorization": f"Bearer {token}"}
    with httpx.Client(base_url=stack.url(), headers=headers, timeout=60, trust_env=False) as client:
        yield client


def test_the_same_folder_gives_the_same_diary_embedded_and_deployed(stack, witness, new_files, tmp_path):
    def embedded(*arguments):
        settings = os.environ | {"FONDLY_LIBRARY": str(tmp_path), "FONDLY_SETTLE_SECONDS": "0.5"}
        return subprocess.check_output([*FONDLY, *map(str, arguments)], env=settings, text=True)

    folder = new_files(photos=11, videos=1)
    (folder / "zz-copy.jpg").write_bytes((folder / "photo-0.jpg").read_bytes())
    (folder / "broken.jpg").write_bytes(b"\xff\xd8\xff\xe0 and no more")
    for command in (("import", folder), ("media", "2001-02"), ("diary", "2001-02")):
        here, there = (
            records(run(*command, "--json").replace("zz-copy", "photo-0")) for run in (embedded, stack.fondly)
        )
        assert here == there
        if command[0] == "import":
            assert there[-1].items() >= {"imported": 12, "duplicates": 1, "failed": 1}.items()
    assert [bool(day["pictures"]) for day in there] == [True, True]

    witness.await_rest(SECONDS)
    events = witness.events()
    schemas = {
        f"fondly.{file.stem}.v1": json.loads(file.read_text()) for file in ROOT.glob("proto/events/*.json")
    }
    assert {event["type"] for event in events} == set(schemas)
    for event in events:
        jsonschema_rs.validate(schemas[event["type"]], event)


def test_smoke_passes_while_a_subscriber_overhears_no_work(stack, token):
    async def listen():
        async with await nats.connect(stack.nats_url("subscriber")) as client:
            inboxes, events = await client.subscribe("_INBOX.>"), await client.subscribe("fondly.events.>")
            await client.flush()
            await asyncio.to_thread(smoke, stack.url(), token)
            await events.next_msg(SECONDS)
            return inboxes.pending_msgs

    assert asyncio.run(listen()) == 0


def test_photos_pass_a_video_that_an_admin_has_paused(stack, witness, api, new_files):
    def queues():
        return {stage["stage"]: stage for stage in api.get("/api/queues").json()["stages"]}

    api.put("/api/queues/video-features/paused").raise_for_status()
    witness.feed(new_files(photos=3, videos=1))
    wait_for(lambda: witness.owed() == 1 and queues()["video-features"]["depth"] == 1, "the photos", SECONDS)
    with pytest.raises(TimeoutError):
        witness.await_rest(2)
    api.delete("/api/queues/video-features/paused").raise_for_status()
    witness.await_rest(SECONDS)


def test_an_admin_sees_a_dead_letter_and_retries_it(stack, witness, api, new_files):
    api.put("/api/queues/ingest/paused").raise_for_status()
    witness.feed(new_files(photos=1, videos=0))
    (job,) = wait_for(lambda: sent_jobs(witness.ports.catalogue), "the job to be sent", SECONDS)
    garbled = json.dumps({"job": {"item": job.item, "generation": job.generation, "attempt": 1}}).encode()
    on_bus(stack.nats_url(), lambda client: client.jetstream().publish(subject_of(PictureReady), garbled))
    wait_for(lambda: not witness.owed(), "it to be set aside", SECONDS)
    assert {failure["id"]: failure["code"] for failure in api.get("/api/failures").json()["items"]}[
        job.item
    ] == "gave_up"

    api.delete("/api/queues/ingest/paused").raise_for_status()
    assert api.post("/api/failures/retry", json={"ids": [job.item]}).json() == {"queued": 1}
    witness.await_rest(SECONDS)
    assert not witness.accepted & set(witness.losses().files)


def test_every_service_is_observable_and_logs_no_password(stack):
    assert all(finding["ok"] for finding in records(stack.fondly("doctor", "--json")))
    for name in SERVICES:
        for path in ("/healthz", "/readyz", "/metrics"):
            answer = httpx.get(stack.url(name) + path, timeout=60, trust_env=False).raise_for_status()
        assert "process_resident_memory_bytes" in answer.text
        log = stack.services[name].log.read_text()
        assert not [password for password in stack.passwords.values() if password in log]


def test_it_listens_on_loopback_only_and_down_leaves_nothing(stack):
    parts = (stack.services | stack.daemons).values()
    processes = [process for part in parts for process in part.family()]
    listening = [c.laddr for part in parts for c in part.process().net_connections() if c.status == "LISTEN"]
    assert {address.ip for address in listening} - {"::1"} == {"127.0.0.1"}
    stack.down()
    wait_for(lambda: all(not p.is_running() or p.status() == "zombie" for p in processes), "them to be gone")
