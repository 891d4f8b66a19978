import time

import sqlalchemy as sa

from fondly import keys
from fondly.catalogue import failures, items, ledger, outbox
from fondly.catalogue.computed import items as table
from fondly.catalogue.owed import leases
from fondly.catalogue.owed import ledger as owed
from fondly.events.work import PictureReady, VideoReady, WorkFailed
from fondly.selection.dispatcher import Dispatcher


def dispatcher(home, *, bus_outlives_holder=False):
    return Dispatcher(home.catalogue, {"photo": 2, "video": 1}, bus_outlives_holder=bus_outlives_holder)


def subjects(home):
    return home.ask(lambda db: [letter.subject for letter in outbox.after(db, 0)])


def test_a_bounded_window_is_sent_newest_first_in_each_lane(home):
    oldest, middle, newest = (home.add(f"{year}-01-01") for year in (1919, 2010, 2024))
    video = home.add("2001-01-01", "video")
    sender = dispatcher(home)
    sent = [(type(event), event.job.item) for event in sender.due()]
    assert sent == [(PictureReady, newest), (PictureReady, middle), (VideoReady, video)]
    assert sender.due() == []
    home.analyse(newest)
    assert [event.job.item for event in sender.due()] == [oldest]


def test_only_the_lease_holder_sends_and_its_successor_sends_what_died_with_it(home):
    item = home.add("2024-01-01")
    first, second = dispatcher(home), dispatcher(home)
    assert len(first.due()) == 1
    home.edit(lambda db: db.execute(leases.update().values(expires_at=time.time() + 600)))
    assert second.due() == []
    home.edit(lambda db: db.execute(leases.update().values(expires_at=0)))
    assert [(event.job.item, event.job.attempt) for event in second.due()] == [(item, 2)]


def test_on_a_lasting_bus_only_overdue_work_is_sent_again(home):
    lost, _ = home.add("2024-01-01"), home.add("2024-01-02")
    first = dispatcher(home, bus_outlives_holder=True)
    assert len(first.due()) == 2
    first.resign()
    home.edit(lambda db: db.execute(owed.update().filter_by(item=lost).values(sent_at=time.time() - 86_400)))
    assert [event.job.item for event in dispatcher(home, bus_outlives_holder=True).due()] == [lost]


def test_a_result_that_comes_twice_is_recorded_once(home):
    result = home.result(home.add("2024-01-01"))
    home.record(result)
    home.record(result)
    assert subjects(home) == ["fondly.events.picture.analyzed"]
    assert home.ask(ledger.is_empty)
    assert list(home.store.list("work/")) == []


def test_a_result_of_an_old_generation_is_dropped(home):
    item = home.add("2024-01-01")
    old = home.result(item)
    home.edit(failures.reprocess, everything=True)
    home.record(old)
    assert home.ask(items.find, item).status == "pending"
    assert home.store.exists(keys.preview(item))


def test_a_result_for_a_removed_item_leaves_nothing(home):
    item = home.add("2024-01-01")
    late = home.result(item, {"a": "happiness"})
    home.edit(items.remove, [item])
    home.record(late)
    assert list(home.store.list("")) == []
    assert subjects(home) == []


def test_a_failure_has_a_reason_and_can_be_tried_again(home):
    item = home.add("2024-01-01")
    home.record(WorkFailed(job=home.job(item), stage="faces", code="damaged", reason="It is cut short."))
    assert [(row.id, row.reason) for row in home.ask(failures.listed)] == [(item, "It is cut short.")]
    assert subjects(home) == ["fondly.events.media.failed"]
    assert home.edit(failures.retry) == 1
    home.analyse(item)
    assert home.ask(failures.listed) == []


def test_a_day_is_announced_once_when_nothing_of_it_is_pending(home):
    home.photo("2024-01-01 10:00")
    last = home.add("2024-01-01 11:00")
    home.settle()
    assert "fondly.events.diary.updated" not in subjects(home)
    home.analyse(last)
    home.settle()
    home.edit(failures.reprocess, everything=True)
    for item in home.ask(lambda db: db.scalars(sa.select(table.c.id)).all()):
        home.analyse(item)
    home.settle()
    assert subjects(home).count("fondly.events.diary.updated") == 1


def test_more_can_be_owed_at_once_than_a_statement_has_parameters(home):
    debts = [ledger.Debt(f"{number:032x}", "file", "ref", number) for number in range(70_000)]
    home.edit(ledger.owe, *debts[::1500])
    home.edit(ledger.owe, *debts)
    assert home.ask(ledger.depth)["file"] == len(debts)
