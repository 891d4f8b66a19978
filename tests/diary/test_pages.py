from datetime import date

from fondly.diary import pages, places
from fondly.people import members


def test_stored_picks_are_those_shown_before_the_day_settled(household):
    for hour in range(8, 20):
        household.photo(f"2024-05-17 {hour:02}:00", {"a": "happiness" if hour % 3 else "neutral"})
    before = [page.as_json() for page in household.pages()]
    household.settle()
    assert [page.as_json() for page in household.pages()] == before
    assert (before[0]["mood"], len(before[0]["pictures"])) == ("happiness", 4)


def test_the_better_copy_is_picked_on_its_own_day(household):
    household.photo("2024-05-19 12:00", look="cake", size=(800, 600))
    original = household.photo("2024-05-17 10:00", look="cake", camera="Phone")
    assert household.picks() == [original]


def test_the_same_view_shot_on_two_days_is_on_both(household):
    assert [
        household.photo(f"2024-05-{day} 10:00", look="garden", camera="Phone") for day in (17, 18)
    ] == household.picks()


def test_a_summary_picks_once_over_the_range_and_a_person_narrows_it(household, monkeypatch):
    ada = household.register("Ada")
    photos = {
        household.photo(f"2024-05-{day} 10:00", {"Ada" if day % 2 else "x": "neutral"}): day
        for day in range(10, 22)
    }
    household.settle()
    assert len(household.picks("2024-05")) == 12
    for shortlist in (1000, 1):
        monkeypatch.setattr(pages, "SHORTLIST", shortlist)
        assert len(household.picks("2024-05", summary=True, count=2)) == 2
        assert [photos[pick] % 2 for pick in household.picks(summary=True, count=1, person=ada)] == [1]
    assert all(photos[pick] % 2 for pick in household.picks(method="redes"))


def test_special_days(household):
    household.edit(members.set_born, household.register("Ada"), date(2020, 5, 11))
    for day in range(10, 16):
        household.photo(f"2024-05-{day} 10:00")
    for minute in range(10):
        household.photo(f"2024-05-20 10:{minute:02}")
        household.photo(f"2024-05-21 10:{minute:02}", captured_source="file_time")
    household.settle()
    special = {page.day.day: page.special for page in household.pages() if page.special}
    assert special == {11: ("Ada's birthday",), 20: ("many more pictures than usual",)}
    assert household.pages("2024-05-20")[0].special == special[20]


def test_a_trip_is_noticed_once_home_is_known(household, monkeypatch):
    monkeypatch.setattr(places, "USUAL_DAYS", 3)
    household.photo("2024-06-01 10:00", latitude=64.1, longitude=-21.9)
    household.settle()
    for day in range(10, 13):
        household.photo(f"2024-05-{day} 10:00", latitude=48.9, longitude=2.3)
    household.settle()
    away = ["away from the usual places" in page.pictures[0].reasons for page in household.pages()]
    assert away == [False, False, False, True]
