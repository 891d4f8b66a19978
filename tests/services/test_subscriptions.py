"""The outbox relay, and what a subscriber can and can't do."""

import asyncio
import json
import os
import shutil
import sys
from datetime import date

import nats
import pytest
from click.testing import CliRunner

from deploy.processes import Daemon, wait_for
from deploy.programs import ROOT
from fondly.bus.provisioning import provision
from fondly.bus.relay import Relay
from fondly.bus.settings import BusSettings
from fondly.bus.subjects import EVENTS_STREAM, STATE_STREAM, WORK_STREAM
from fondly.catalogue import outbox
from fondly.cli import main
from fondly.events.public import DiaryUpdated, MediaIngested
from fondly.wiring import Ports
from tests.services.bus import on_bus, stored


@pytest.fixture
def catalogue(tmp_path, monkeypatch):
    monkeypatch.setenv("FONDLY_LIBRARY", str(tmp_path / "library"))
    return Ports().catalogue


@pytest.fixture
def url(nats_url):
    on_bus(nats_url, lambda client: provision(client.jetstream(), BusSettings()))
    return nats_url


def emit(catalogue, *revisions):
    with catalogue.write() as db:
        for revision in revisions:
            outbox.emit(db, DiaryUpdated(date=date(2024, 5, 17), revision=revision, picture_ids=()))
            outbox.emit(db, MediaIngested(media_id="deleted", kind="photo", date=date(2024, 5, 17)))


def relay(catalogue, url):
    on_bus(url, lambda client: Relay(catalogue, client.jetstream()).catch_up())


def published(url):
    return [json.loads(message.data) for message in stored(url, EVENTS_STREAM, "")]


def revisions(events):
    return [event["data"]["revision"] for event in events]


def test_rival_relays_publish_each_visible_event_once_and_in_order(catalogue, url):
    async def race(client):
        relays = [Relay(catalogue, client.jetstream()) for _ in range(3)]
        for start in range(0, 60, 20):
            emit(catalogue, *range(start, start + 20))
            await asyncio.gather(*(relay.catch_up() for relay in relays))

    on_bus(url, race)
    assert revisions(published(url)) == list(range(60))


def test_a_running_relay_sends_the_same_events_again_to_a_broker_that_lost_them(catalogue, url):
    async def lose(client):
        js = client.jetstream()
        relay = Relay(catalogue, js)
        await relay.catch_up()
        await js.delete_stream(EVENTS_STREAM)
        await provision(js, BusSettings())
        emit(catalogue, 3)
        await relay.catch_up()

    emit(catalogue, 1, 2)
    relay(catalogue, url)
    before = published(url)
    on_bus(url, lose)
    assert published(url)[:2] == before
    assert revisions(published(url)) == [1, 2, 3]


def test_events_reach_the_bus_after_the_catalogue_is_replaced(catalogue, url, tmp_path):
    emit(catalogue, 1, 2, 3)
    relay(catalogue, url)
    shutil.rmtree(tmp_path / "library")
    emit(restored := Ports().catalogue, 4)
    relay(restored, url)
    assert revisions(published(url)) == [1, 2, 3, 4]


def events(*options, url=None):
    result = CliRunner().invoke(
        main, ["events", "--json", "--no-follow", *options], env={"FONDLY_NATS_URL": url}
    )
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_the_command_reads_the_outbox_or_the_bus_and_keeps_a_durable_place(catalogue, url, servers):
    subscriber = servers.nats_url("subscriber")
    emit(catalogue, 1, 2)
    relay(catalogue, url)
    assert events() == events(url=subscriber) == events("--durable", "mine", url=subscriber) == published(url)
    emit(catalogue, 3)
    relay(catalogue, url)
    assert revisions(events("--durable", "mine", url=subscriber)) == [3]


def test_the_example_reads_the_past_and_then_follows(catalogue, url, servers, tmp_path):
    emit(catalogue, 1)
    relay(catalogue, url)
    example = Daemon(tmp_path, "example")
    environment = os.environ | {"SUBSCRIBER_URL": servers.nats_url("subscriber")}
    example.start([sys.executable, ROOT / "examples/subscriber.py"], env=environment)
    try:
        example.wait_until(example.log.read_text)
        emit(catalogue, 2)
        relay(catalogue, url)
        wait_for(lambda: example.log.read_text() == "2024-05-17 now has 0 pictures\n" * 2, "both lines")
    finally:
        example.kill()


def test_a_subscriber_hears_events_live_and_is_denied_all_else(catalogue, url, servers):
    listening = [">", "fondly.>", "fondly.work.>", "fondly.state.>", "_FONDLY.>", "$JS.>"]
    sending = [
        "fondly.events.diary.updated",
        "fondly.work.faces.PictureReady",
        "fondly.state.paused",
        f"$JS.API.CONSUMER.MSG.NEXT.{WORK_STREAM}.faces",
        f"$JS.API.CONSUMER.CREATE.{STATE_STREAM}",
        f"$JS.API.STREAM.MSG.GET.{WORK_STREAM}",
        f"$JS.API.STREAM.PURGE.{EVENTS_STREAM}",
        f"$JS.API.STREAM.DELETE.{EVENTS_STREAM}",
    ]

    async def attempt(service):
        denials = asyncio.Queue()
        async with await nats.connect(servers.nats_url("subscriber"), error_cb=denials.put) as client:
            live = await client.subscribe("fondly.events.>")
            for subject in listening + sending:
                await (client.subscribe(subject) if subject in listening else client.publish(subject, b"{}"))
                denial = str(await asyncio.wait_for(denials.get(), 60))
                assert "permissions violation" in denial
                assert subject.lower() in denial
            await Relay(catalogue, service.jetstream()).catch_up()
            return await live.next_msg(60)

    emit(catalogue, 1)
    message = on_bus(url, attempt)
    assert message.headers["content-type"] == "application/cloudevents+json"
    assert [json.loads(message.data)] == published(url)
