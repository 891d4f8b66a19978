import os
import subprocess
import sys
import threading
import time

import psutil
import pytest

from fondly.events.work import Job, PictureReady, WorkFailed
from fondly.flow import Stage
from fondly.runners.outcomes import Done, Setback, after_setback
from fondly.runners.worker import Worker
from fondly.settings import Settings

JOB = Job(item="a" * 32, generation=1, attempt=1)


@pytest.fixture
def hanging(tmp_path):
    """Opening a pipe that nobody writes to never returns."""
    os.mkfifo(tmp_path / "pipe.jpg")
    return PictureReady(job=JOB, ref=(tmp_path / "pipe.jpg").as_uri())


@pytest.fixture
def worker(tmp_path):
    worker = Worker(Settings(library=tmp_path / "library"))
    yield worker
    worker.stop()


def test_a_hang_ends_at_the_deadline_and_the_next_file_gets_a_new_process(worker, hanging, tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Stage, "deadline", lambda *_: 1.0)
        assert worker.run(hanging).kind == "timed_out"
    (failure,) = worker.run(PictureReady(job=JOB, ref=(tmp_path / "gone.jpg").as_uri())).events
    assert (failure.stage, failure.code) == ("faces", "unreadable")


def test_a_crash_is_reported(worker, hanging):
    done = threading.Event()

    def keep_killing():
        while not done.wait(0.2):
            worker.kill()

    threading.Thread(target=keep_killing).start()
    try:
        assert worker.run(hanging).kind == "crashed"
    finally:
        done.set()


def test_a_worker_dies_with_its_parent(hanging):
    script = f"""
from fondly.events.work import PictureReady
from fondly.runners.worker import Worker
from fondly.settings import Settings
worker, event = Worker(Settings()), PictureReady.model_validate_json({hanging.model_dump_json()!r})
worker.run(event.model_copy(update={{"ref": "absent"}}))
print(flush=True)
worker.run(event)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        children = psutil.Process(parent.pid).children()
        parent.kill()
    assert children

    def running(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    for _ in range(600):
        if not any(map(running, children)):
            return
        time.sleep(0.1)
    pytest.fail("a worker outlived its parent")


@pytest.mark.parametrize(
    ("kind", "tries", "code"),
    [("crashed", 3, "crashed"), ("timed_out", 2, "timed_out"), ("error", 5, "gave_up")],
)
def test_a_file_is_set_aside_after_a_few_tries(hanging, kind, tries, code):
    setback = Setback(kind, "why")
    assert after_setback(hanging, setback, tries - 1, patience=5) > 0
    assert after_setback(hanging, setback, tries, patience=5) == Done(
        [WorkFailed(job=JOB, stage="faces", code=code, reason="why")]
    )


def test_a_file_never_fails_for_a_full_disk(hanging):
    assert after_setback(hanging, Setback("blocked", "full"), 10_000, patience=5) == 60


def test_ctrl_c_leaves_a_worker_alone_even_while_it_starts():
    script = f"""
import os, signal, threading, time
from fondly.events.work import PictureReady
from fondly.runners.worker import Worker
from fondly.settings import Settings

def keep_pressing():
    while True:
        os.killpg(0, signal.SIGINT)
        time.sleep(0.005)

signal.signal(signal.SIGINT, lambda *_: None)
threading.Thread(target=keep_pressing, daemon=True).start()
outcome = Worker(Settings()).run(PictureReady(job={JOB.model_dump()}, ref="absent"))
print(type(outcome).__name__, flush=True)
os._exit(0)
"""
    ran = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, start_new_session=True, check=False
    )
    assert (ran.stdout, ran.stderr) == ("Done\n", "")
