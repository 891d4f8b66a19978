from datetime import date

import pytest

from fondly.catalogue import items, media, outbox
from fondly.catalogue.visibility import HOUSEHOLD, Audience
from fondly.diary.span import Span
from fondly.edits import marking, writing
from fondly.people import members

VIEWER = Audience("v" * 32, "viewer")


def listed(home, audience=HOUSEHOLD):
    return {found.row.id for found in home.ask(media.read, audience=audience)}


def told(home):
    return home.ask(lambda db: str([letter.event for letter in outbox.after(db, 0)]))


@pytest.mark.parametrize("what", ["picture", "person", "period"])
def test_hiding_acts_at_once_everywhere_and_can_be_undone(home, what):
    person = home.register("Ada")
    hidden, other = home.photo("2024-05-17 10:00", {"Ada": "happiness"}), home.photo("2024-05-18 10:00")
    home.settle()
    hide = {
        "picture": lambda on: home.edit(marking.set_mark, hidden, "hidden", on),
        "person": lambda on: home.edit(members.set_hidden, person, on),
        "period": lambda on: home.edit(marking.set_period_hidden, Span.parse("2024-05-17"), on),
    }[what]
    hide(True)
    assert home.picks() == home.picks(summary=True) == [other]
    assert home.picks(method="redes") == []
    assert listed(home) == {other}
    assert hidden not in told(home)
    home.settle()
    hide(False)
    assert home.picks() == [hidden, other]


def test_a_copy_of_a_hidden_photo_is_hidden_when_it_arrives(home):
    home.edit(marking.set_mark, home.photo("2024-05-17 10:00", look="beach", size=(800, 600)), "hidden", True)
    home.photo("2024-06-01 12:00", look="beach")
    assert listed(home) == set()


def test_hiding_a_video_hides_its_stills_and_hiding_a_person_hides_their_videos(home):
    person = home.register("Ada")
    video, (with_ada, without) = home.video("2024-05-17 10:00", {1.0: {"Ada": "neutral"}, 9.0: {}})
    home.edit(marking.set_mark, video, "hidden", True)
    assert listed(home) == set()
    home.edit(marking.set_mark, video, "hidden", False)
    assert listed(home) == {video, with_ada, without}
    home.edit(members.set_hidden, person, True)
    assert listed(home) == {without}


def test_a_private_picture_is_seen_by_its_owner_alone_and_displaces_no_shared_copy(home):
    owner, admin = Audience("o" * 32, "member"), Audience("a" * 32, "admin")
    shared = home.photo("2024-05-17 10:00", look="beach", size=(800, 600))
    private = home.photo("2024-05-17 10:00", look="beach", private_to=owner.account)
    home.settle()
    assert listed(home, owner) == {shared, private}
    assert listed(home, admin) == listed(home) == {shared}
    assert home.picks() == [shared]
    assert private not in told(home)


def test_a_viewer_sees_only_the_picks_that_were_there_when_a_day_was_shared(home):
    pick = home.photo("2024-05-17 10:00")
    home.photo("2024-05-17 11:00", quality={"sharpness": 0.1})
    home.photo("2024-05-18 10:00")
    home.edit(writing.write, date(2024, 5, 18), title="Not for them", note=None)
    home.settle()
    assert home.pages(None, VIEWER) == []
    home.edit(writing.share, date(2024, 5, 17), True)
    home.photo("2024-05-17 18:00", {"a": "happiness"})
    home.settle()
    assert listed(home, VIEWER) == {pick}
    assert [page.day.day for page in home.pages(None, VIEWER)] == [17]
    assert home.picks(None, VIEWER, count=9, method="time") == [pick]


def test_a_live_photo_is_one_moment_whichever_half_comes_first(home):
    photo = home.photo("2024-05-17 10:00")
    early_video, _ = home.video("2024-05-17 10:00", {1.0: {"a": "happiness"}})
    home.edit(items.join, photo, early_video)
    late_video = home.add("2024-05-17 10:00", "video")
    home.edit(items.join, photo, late_video)
    home.cut(late_video, {1.0: {"a": "happiness"}})
    assert home.picks() == [photo]
    home.edit(marking.set_mark, photo, "hidden", True)
    assert listed(home) == set()
