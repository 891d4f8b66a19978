import re
from datetime import datetime

import pytest

from fondly.api.reads import persons
from fondly.api.routes import days
from fondly.catalogue import entered
from fondly.ranking.methods import METHODS
from tests.api.household import DAY


@pytest.fixture
def photos(home):
    made = [home.photo(f"{DAY} {hour:02}:00", ["ada"] * (hour % 2)) for hour in range(6, 22)]
    home.settle()
    return made


def test_pinning_and_swapping(home, photos):
    picks = home.picks()
    pinned, swapped_in = [photo for photo in photos if photo not in picks][:2]
    assert swapped_in in home.member.get(f"/day/{DAY}/swap/{picks[0]}").text
    home.member.put(f"/api/media/{pinned}/pin")
    home.member.post(f"/api/days/{DAY}/swap", json={"old": picks[0], "new": swapped_in})
    assert set(home.picks()) == {*picks[1:], pinned, swapped_in}
    home.member.post(f"/api/days/{DAY}/choose-again")
    assert pinned in home.picks()


def test_a_page_that_was_written_on_stays_put(home):
    first = home.photo()
    home.member.put(f"/api/days/{DAY}/words", json={"title": "Sun", "note": "And rain."})
    home.photo(f"{DAY} 18:00", ["ada", "bob"])
    home.settle()
    page = home.member.get(f"/api/days/{DAY}").json()
    assert (page["title"], page["note"], home.picks()) == ("Sun", "And rain.", [first])


def test_correcting_a_date_moves_the_picture(home):
    photo = home.photo()
    home.member.put(f"/api/media/{photo}/date", json={"date": "1999-12-31"})
    assert home.member.get(f"/api/media/{photo}").json()["taken"] == "1999-12-31"
    assert home.picks("1999-12-31") == [photo]
    home.member.put(f"/api/media/{photo}/date", json={"date": "1999-12-31", "time": "23:59"})
    assert home.member.get(f"/api/media/{photo}").json()["taken"] == "1999-12-31T23:59:00"
    home.member.delete(f"/api/media/{photo}/date")
    assert home.picks() == [photo]


def test_each_member_has_their_own_rating(home):
    photo = home.photo()
    for client, stars in ((home.member, 2), (home.partner, 5), (home.member, 3)):
        client.put(f"/api/media/{photo}/rating", json={"stars": stars})
    with home.ports.catalogue.read() as db:
        given = {row.rater: row.stars for row in db.execute(entered.ratings.select())}
    assert given == {home.accounts["member"]: 3, home.accounts["partner"]: 5}


def test_the_comparison_is_blind_and_rates_every_method(home, photos):
    text = home.member.get(f"/day/{DAY}/compare").text
    assert "redes" not in text.lower()
    verdicts = {
        "shown": re.search(r'name="shown" value="(\w+)"', text)[1],
        "stars": [4] * text.count("<fieldset"),
    }
    assert (
        home.member.put(f"/api/days/{DAY}/comparison", json=verdicts | {"shown": "0" * 32}).status_code == 409
    )
    assert home.member.put(f"/api/days/{DAY}/comparison", json=verdicts).status_code == 204
    with home.ports.catalogue.read() as db:
        assert {
            row.method: row.stars for row in db.execute(entered.method_ratings.select())
        } == dict.fromkeys(METHODS, 4)


def test_on_this_day(home):
    today = datetime.now(home.ports.settings.timezone)
    for day in range(-1, 2):  # whichever side of midnight the page is asked for
        then = datetime.fromordinal(today.toordinal() + day)
        home.photo(f"{then.replace(year=then.year - 4):%Y-%m-%d} 10:00")
    home.settle()
    assert home.member.get("/").text.count("4 years ago") == 1


def test_lists_come_a_page_at_a_time(either_home, monkeypatch):
    home = either_home
    monkeypatch.setattr(days, "MOST_DAYS", 2)
    made = [home.photo(f"2024-05-{day:02} {hour}:00") for day in (1, 2, 3) for hour in (10, 11)]
    first = home.member.get("/api/media?limit=3").json()
    rest = home.member.get(f"/api/media?limit=3&after={first['next']}").json()
    assert ([item["id"] for item in first["items"] + rest["items"]], rest["next"]) == (made[::-1], None)
    first = home.member.get("/api/days").json()
    rest = home.member.get("/api/days", params={"when": first["next"]}).json()
    assert [page["date"][-1] for page in first["items"] + rest["items"]] == ["1", "2", "3"]


def names(home, item):
    home.settle()
    return [face["person"] for face in home.member.get(f"/api/media/{item}").json()["faces"]]


def test_naming_a_suggested_group_then_rejecting_and_splitting(home, photos):
    faces = re.findall(r'name="faces\[\]" value="([\w-]+)"', home.member.get("/people/suggestions").text)
    assert len(faces) == 8
    home.member.post("/api/faces/name", json={"faces": faces[:3], "name": "Ada"})
    (ada,) = home.member.get("/api/people").json()
    assert names(home, faces[3][:32]) == ["Ada"]
    home.member.post("/api/faces/reject", json={"faces": faces[3:4], "people": [ada["id"]]})
    assert names(home, faces[3][:32]) == [None]
    home.member.post("/api/faces/name", json={"faces": faces[:1], "name": "Bea"})
    assert names(home, faces[0][:32]) == ["Bea"]


def test_a_close_call_is_asked_once(home):
    for hour, name in ((10, "twin1"), (11, "twin2")):
        home.name(home.photo(f"{DAY} {hour}:00", [name]), name)
    unsure = home.photo(f"{DAY} 12:00", ["twin1+twin2"])
    assert names(home, unsure) == [None]
    assert unsure in home.member.get("/people/questions").text
    home.member.post("/api/faces/name", json={"faces": [f"{unsure}-0"], "name": "twin2"})
    assert names(home, unsure) == ["twin2"]
    assert unsure not in home.member.get("/people/questions").text


def test_renaming_merging_and_forgetting(home):
    photo = home.photo(faces=["ada"])
    ada, other = home.name(photo, "Ada"), home.name(home.photo(f"{DAY} 11:00", ["bob"]), "Other")
    assert home.member.patch(f"/api/people/{ada}", json={"name": "other"}).status_code == 422
    home.member.patch(f"/api/people/{other}", json={"name": "Renamed", "born": "2020-05-17"})
    home.member.post(f"/api/people/{ada}/merge", json={"into": other})
    assert names(home, photo) == ["Renamed"]
    assert "birthday" in home.member.get("/calendar/2024/5").text
    home.member.delete(f"/api/people/{other}")
    assert (names(home, photo), home.member.get("/api/people").json()) == ([None], [])


@pytest.mark.parametrize("many", [0, 100])
def test_a_persons_page_follows_a_corrected_expression(home, monkeypatch, many):
    monkeypatch.setattr(persons, "MANY_FACES", many)
    may, june, other = (
        home.photo(faces=["ada"]),
        home.photo("2024-06-01 10:00", ["ada"]),
        home.photo(f"{DAY} 11:00", ["bob"]),
    )
    person = home.name(may, "Ada")
    home.member.post("/api/faces/expression", json={"faces": [f"{june}-0"], "expression": "surprise"})
    home.settle()
    text = home.member.get(f"/people/{person}").text
    assert re.findall(r'role="img" aria-label="(.*?)"', text) == [
        "May 2024: 1 happy",
        "Jun 2024: 1 surprised",
    ]
    assert text.index(june) < text.index(may)
    assert other not in text
