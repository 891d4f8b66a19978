"""Whatever is killed, wiped or repeated in mid-import, every file ends done and every event is told."""

import asyncio
import shutil
import signal
import time
from contextlib import suppress

import httpx
import nats
import psutil
import pytest

from deploy.chaos import DRAIN_SECONDS, Losses, Witness
from deploy.processes import wait_for
from deploy.servers import SERVERS, answers
from deploy.stack import Stack
from fondly.bus.claims import SPARE_SECONDS
from fondly.catalogue import ledger
from fondly.flow import BY_NAME
from tests.services.bus import on_bus

pytestmark = pytest.mark.full


def assert_nothing_lost(witness):
    witness.await_rest(DRAIN_SECONDS)
    assert witness.losses() == Losses([], [], [])


def metric(stack, service, name):
    lines = httpx.get(f"{stack.url(service)}/metrics", timeout=60, trust_env=False).text.splitlines()
    return sum(float(line.split()[-1]) for line in lines if line.startswith(name))


def hold_up(witness, service, folder):
    """Returns when the service is in the middle of one of the folder's files."""
    stack = witness.stack
    stack.services[service].wait_until(lambda: answers(f"{stack.url(service)}/readyz"))

    def freeze_workers():
        """All of them, since a file may go to any."""
        frozen = False
        for child in stack.services[service].family()[1:]:
            with suppress(psutil.NoSuchProcess):  # an idle worker may be on its way out
                if "--multiprocessing-fork" in child.cmdline():
                    child.send_signal(signal.SIGSTOP)
                    frozen = True
        return frozen

    freeze_workers()  # or if there is none, as it starts
    witness.feed(folder)
    wait_for(
        lambda: freeze_workers() and metric(stack, service, "fondly_in_progress"), service, DRAIN_SECONDS
    )


def let_go(stack, service):
    for process in stack.services[service].family():
        process.send_signal(signal.SIGCONT)


@pytest.mark.parametrize("service", BY_NAME)
def test_a_service_is_killed_in_the_middle_of_a_file(witness, new_files, service):
    hold_up(witness, service, new_files(photos=4, videos=1))
    witness.kill(service)
    assert_nothing_lost(witness)


@pytest.mark.parametrize("victim", [*SERVERS, "api"])
def test_a_server_or_the_api_is_killed_in_mid_import(stack, witness, new_files, victim):
    hold_up(witness, "faces", new_files(photos=10, videos=2))
    (stack.services | stack.daemons)[victim].kill()
    let_go(stack, "faces")
    time.sleep(6)  # long enough for claims to lapse and for each stage to meet the outage
    stack.revive(victim)
    assert_nothing_lost(witness)


@pytest.mark.parametrize("unwatched", [False, True], ids=["selection running", "selection stopped"])
def test_the_brokers_disk_is_wiped(stack, witness, new_files, unwatched):
    hold_up(witness, "emotion", new_files(photos=6, videos=1))
    before = wait_for(witness.events, "an event")
    stack.services["emotion"].kill()
    if unwatched:
        stack.services["selection"].kill()
    stack.daemons["nats"].kill()
    shutil.rmtree(stack.folder / "nats")
    stack.start("nats")
    stack.launch("emotion")
    if unwatched:
        stack.up()  # which migrates, so that selection comes back to streams that look sound
    assert_nothing_lost(witness)
    assert witness.events()[: len(before)] == before
    assert metric(stack, "selection", "fondly_recalled_jobs_total") > 0


def test_lost_work_is_found_while_the_broker_awaits_a_message_that_it_has_deleted(
    stack, witness, new_files, tmp_path
):
    def restart_broker_after_copying(source, target):
        stack.daemons["nats"].signal(signal.SIGINT)
        stack.daemons["nats"].await_exit()
        shutil.copytree(source, target, dirs_exist_ok=True)
        stack.start("nats")

    # The broker does notice a message that is older than all that it holds.
    on_bus(stack.nats_url(), lambda client: client.jetstream().publish("fondly.work.nobody.Older", b""))
    (consumer,) = (stack.folder / "nats").rglob("obs/ingest")
    hold_up(witness, "ingest", new_files(photos=1, videos=0))
    restart_broker_after_copying(consumer, tmp_path)
    let_go(stack, "ingest")
    witness.await_rest(DRAIN_SECONDS)

    stack.services["selection"].kill()
    restart_broker_after_copying(tmp_path, consumer)  # as if killed before it had written the consumer
    witness.feed(new_files(photos=1, videos=0))
    with witness.ports.catalogue.write() as db:
        assert ledger.take(db, "file", 1)
    stack.launch("selection")
    assert_nothing_lost(witness)


def test_a_slow_file_is_not_taken_for_such_a_message(stack, witness, new_files):
    def renewals():
        return stack.services["selection"].log.read_text().count("stuck consumer")

    hold_up(witness, "ingest", new_files(photos=1, videos=0))  # its second slot is idle
    before = renewals()
    time.sleep(2 * float(stack.settings["FONDLY_ACK_SECONDS"]) + 2 * SPARE_SECONDS)
    assert renewals() == before
    let_go(stack, "ingest")
    assert_nothing_lost(witness)


def test_every_message_is_delivered_twice_among_two_replicas(stack, witness, new_files):
    stack.up(("ingest.2", "faces.2", "selection.2"))

    async def double():
        async with await nats.connect(stack.nats_url()) as client:
            doubled = set()

            async def repeat(message):
                if message.headers:  # the copy has none, so the broker can't tell that it is one
                    await client.jetstream().publish(message.subject, message.data)
                    doubled.add(message.subject.split(".")[2])

            await client.subscribe("fondly.work.>", cb=repeat)
            await client.flush()
            await asyncio.to_thread(witness.feed, new_files(photos=10, videos=2))
            await asyncio.to_thread(witness.await_rest, DRAIN_SECONDS)
            return doubled

    assert asyncio.run(double()) == set(BY_NAME)
    assert_nothing_lost(witness)
    assert not list(witness.ports.store.list("work/"))


def test_no_log_holds_a_password_or_a_traceback_after_all_that(stack):
    for name, daemon in stack.services.items():
        log = daemon.log.read_text()
        assert not [password for password in stack.passwords.values() if password in log]
        assert name == "api" or "Traceback" not in log, log


def test_services_run_on_the_bus_alone_with_a_folder_and_sqlite(new_files, tmp_path):
    stack = Stack(tmp_path)
    del stack.settings["FONDLY_S3_URL"], stack.settings["FONDLY_DATABASE_URL"]
    try:
        stack.start("nats")
        for name in ("ingest", "faces", "emotion", "selection"):  # and with no `fondly migrate`
            stack.launch(name)
        witness = Witness(stack)
        witness.feed(new_files(photos=3, videos=0))
        assert_nothing_lost(witness)
    finally:
        stack.kill()
