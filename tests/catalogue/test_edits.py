from datetime import date, datetime

import pytest

from fondly import keys
from fondly.catalogue import failures, items
from fondly.catalogue.entered import marks
from fondly.edits import deleting, frames, marking, writing
from fondly.errors import FondlyError

DAY = date(2024, 5, 17)


def busy_day(home):
    return [home.photo(f"2024-05-17 {hour:02}:00", {"a": "neutral"}) for hour in range(8, 16)]


def test_a_page_that_was_written_on_does_not_reshuffle(home):
    busy_day(home)
    before = home.picks()
    home.edit(writing.write, DAY, title="The lake", note="Cold!")
    better = home.photo("2024-05-17 20:00", {"a": "happiness", "b": "happiness"})
    home.settle()
    assert home.picks() == before
    home.edit(writing.choose_again, DAY)
    assert better in home.picks()
    assert home.pages()[0].note == "Cold!"


def test_pinning_and_swapping_change_only_what_was_asked(home):
    photos = busy_day(home)
    before = home.picks()
    first, second, *_ = (photo for photo in photos if photo not in before)
    home.edit(writing.pin, first, True)
    home.edit(writing.swap, before[0], second)
    assert set(home.picks()) == {first, second, *before[1:]}
    home.edit(writing.choose_again, DAY)
    assert first in home.picks()
    with pytest.raises(FondlyError, match="same day"):
        home.edit(writing.swap, first, home.photo("2024-05-18 10:00"))


def test_a_corrected_date_moves_a_video_with_its_stills_and_can_be_undone(home):
    video, (still,) = home.video("2024-05-17 23:59:50", {20.0: {}})
    home.settle()
    assert home.picks("2024-05-18") == [still]
    home.edit(marking.correct_date, video, date(2001, 2, 3))
    home.settle()
    assert [page.as_json()["pictures"][0]["taken"] for page in home.pages()] == ["2001-02-03"]
    home.edit(marking.correct_date, video, None)
    assert home.ask(items.find, still).taken == datetime(2024, 5, 18, 0, 0, 10)


def test_reprocessing_keeps_the_stills_that_someone_cares_about(home):
    video, (rated, plain) = home.video("2024-05-17 10:00", {1.0: {}, 5.0: {}})
    home.edit(marking.rate, rated, "r" * 32, 5)
    saved = frames.save_frame(home.ports, video, 7.5, b"frame")
    home.edit(failures.reprocess, everything=True)
    home.cut(video, {9.0: {}})
    assert home.ask(items.find, plain) is None
    assert list(home.store.list(keys.derived(plain))) == []
    assert all(home.ask(items.find, item) for item in (rated, saved))


def test_deleting_removes_our_copies_and_is_remembered(home):
    video, stills = home.video("2024-05-17 10:00", {1.0: {"a": "neutral"}})
    assert not deleting.delete(home.catalogue, home.store, video)
    assert list(home.store.list("")) == []
    assert all(home.ask(items.was_deleted, item) for item in (video, *stills))
    assert home.pages() == []


def test_a_deleted_still_is_not_cut_again(home):
    video, (still,) = home.video("2024-05-17 10:00", {1.0: {}})
    deleting.delete(home.catalogue, home.store, still)
    home.edit(failures.reprocess, everything=True)
    home.cut(video, {1.0: {}})
    assert home.ask(items.find, still) is None
    assert list(home.store.list("")) == []


def test_an_upload_waits_thirty_days_in_the_trash(home):
    upload = home.photo("2024-05-17 10:00", uploaded=True)
    original = home.ask(items.find, upload).ref

    def wait(days):
        home.edit(lambda db: db.execute(marks.update().values(at=marks.c.at - days * 86_400)))
        deleting.empty_trash(home.catalogue, home.store)

    assert deleting.delete(home.catalogue, home.store, upload)
    wait(29)
    assert home.picks() == []
    home.edit(deleting.restore, upload)
    wait(2)
    assert home.picks() == [upload]
    assert home.store.exists(original)
    deleting.delete(home.catalogue, home.store, upload)
    wait(31)
    assert list(home.store.list("")) == []
