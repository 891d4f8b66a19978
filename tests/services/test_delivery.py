"""One service on a real broker, with a stage that misbehaves on demand."""

import json
import os
import signal
import sys
import time

import httpx
import pytest

from deploy.processes import Daemon, wait_for
from deploy.programs import ROOT
from fondly.bus import subjects
from fondly.bus.depth import stage_depths
from fondly.bus.pausing import announce_paused
from fondly.bus.provisioning import provision
from fondly.bus.settings import BusSettings
from fondly.events.work import Job, PictureReady
from fondly.settings import Settings
from tests.services.bus import on_bus, stored

ACK_SECONDS = 2
SUBJECT = subjects.subject_of(PictureReady)


class Rig:
    def __init__(self, url, folder):
        self.url, self.folder, self.daemons = url, folder, {}
        on_bus(url, lambda client: provision(client.jetstream(), BusSettings(ack_seconds=ACK_SECONDS)))

    def start(self, name="first", **settings):
        daemon = self.daemons.setdefault(name, Daemon(self.folder, name))
        given = {
            "nats_url": self.url,
            "library": self.folder,
            "ack_seconds": ACK_SECONDS,
            "workers": 1,
        } | settings
        environment = os.environ | {f"FONDLY_{key.upper()}": str(value) for key, value in given.items()}
        daemon.start(
            [sys.executable, "-m", "tests.services.scripted", "service", "faces"], env=environment, cwd=ROOT
        )
        return daemon

    def logged(self, event, name="first"):
        lines = self.daemons[name].log.read_text().split("\n")[:-1]
        return [line for line in map(json.loads, lines) if line["event"] == event]

    def get(self, path):
        (line, *_) = wait_for(lambda: self.logged("monitoring"), "the address")
        return httpx.get(line["url"] + path, trust_env=False, timeout=60)

    def publish(self, body, subject=SUBJECT):
        on_bus(self.url, lambda client: client.jetstream().publish(subject, body.encode()))

    def send(self, item, script):
        self.publish(PictureReady(job=Job(item=item, generation=1, attempt=1), ref=script).model_dump_json())

    def calls(self, item):
        return sorted(int(path.name.rpartition("-")[2]) / 1e9 for path in self.folder.glob(f"{item}.call-*"))

    def depth(self):
        return stage_depths(Settings(nats_url=self.url))["faces"]

    def results(self):
        """By item, a failure's code or "done", once the queue is empty."""
        wait_for(lambda: not self.depth(), "the queue to empty")
        events = [
            json.loads(m.data) for m in stored(self.url, subjects.WORK_STREAM, "fondly.work.selection.")
        ]
        return {event["job"]["item"]: event.get("code", "done") for event in events}


@pytest.fixture
def rig(nats_url, tmp_path):
    rig = Rig(nats_url, tmp_path)
    yield rig
    for daemon in rig.daemons.values():
        daemon.kill()


def test_each_kind_of_trouble_ends_as_it_should_and_stops_nothing_else(rig):
    scripts = {
        "good": ("pass", "done", 1),
        "bad": ("refuse", "damaged", 1),
        "flaky": ("raise raise pass", "done", 3),
        "bug": ("raise", "gave_up", 3),
        "poison": ("crash", "crashed", 3),
        "outage": ("block block block raise pass", "done", 5),
    }
    for item, (script, _, _) in scripts.items():
        rig.send(item, script)
    rig.publish("not JSON")
    rig.publish("{}", "fondly.work.faces.Unheard")
    rig.publish(json.dumps({"version": 2, "job": {"item": "newer", "generation": 1, "attempt": 1}}))
    rig.start()

    assert rig.results() == {item: result for item, (_, result, _) in scripts.items()} | {"newer": "gave_up"}
    assert {item: len(rig.calls(item)) for item in scripts} == {item: s[2] for item, s in scripts.items()}
    first, second, third = rig.calls("flaky")
    assert second - first > 0.4
    assert third - second > 0.9
    assert {line["media_id"] for line in rig.logged("setback")} == {"flaky", "bug", "poison", "outage"}
    assert {line["service"] for line in rig.logged("handled")} == {"faces"}
    assert 'fondly_messages_total{outcome="done",stage="faces"} 3.0' in rig.get("/metrics").text


def test_heartbeats_keep_a_long_job_and_a_killed_replica_loses_it_to_another(rig):
    first = rig.start()
    rig.send("long", "wait pass")
    wait_for(lambda: rig.calls("long"), "the job to begin")
    rig.start("second")
    rig.send("short", "pass")
    wait_for(lambda: rig.logged("handled", "second"), "the short job to overtake")
    time.sleep(2 * ACK_SECONDS)
    assert len(rig.calls("long")) == 1

    workers = first.family()[1:]
    first.signal(signal.SIGKILL)
    assert rig.results() == {"long": "done", "short": "done"}
    wait_for(lambda: all(not w.is_running() or w.status() == "zombie" for w in workers), "the workers to die")


def test_a_message_that_kills_its_service_is_set_aside(rig):
    rig.send("killer", "kill-service")
    daemon = rig.start()
    wait_for(lambda: (daemon.process() or rig.start()) and not rig.depth(), "it to be set aside")
    assert rig.results() == {"killer": "crashed"}
    assert 1 <= len(rig.calls("killer")) <= 3


def test_a_graceful_stop_finishes_what_it_can_and_hands_back_the_rest(rig):
    daemon = rig.start(workers=2, stop_seconds=5)
    for item in ("quick", "endless"):
        rig.send(item, "wait pass")
    wait_for(lambda: rig.calls("quick") and rig.calls("endless"), "both to begin")
    daemon.signal(signal.SIGTERM)
    wait_for(lambda: rig.logged("stopping"), "the stop to begin")
    (rig.folder / "quick.go").touch()
    rig.send("late", "pass")
    wait_for(lambda: not daemon.process(), "it to stop")
    assert [line["media_id"] for line in rig.logged("handled")] == ["quick"]
    assert rig.depth() == 2

    rig.start("second")
    assert rig.results() == {"quick": "done", "endless": "done", "late": "done"}
    assert len(rig.calls("quick")) == 1


def test_a_pause_holds_a_service_that_starts_later_and_outlasts_an_outage(rig, servers):
    on_bus(rig.url, lambda client: announce_paused(client.jetstream(), frozenset({"faces", "scoring"})))
    rig.send("held", "pass")
    rig.start()
    wait_for(lambda: rig.logged("serving"), "the service")
    assert rig.get("/readyz").status_code == 200

    servers.daemons["nats"].kill()
    assert "FONDLY_NATS_URL" in rig.get("/readyz").json()["faults"]["bus"]
    assert rig.get("/healthz").status_code == 200
    servers.start("nats")
    time.sleep(ACK_SECONDS)
    assert not rig.calls("held")

    on_bus(rig.url, lambda client: announce_paused(client.jetstream(), frozenset({"scoring"})))
    assert rig.results() == {"held": "done"}
    assert servers.passwords["NATS_PASSWORD"] not in rig.daemons["first"].log.read_text()
