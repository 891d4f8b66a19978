"""Hiding acts at once, before any day has settled again, and can be undone."""

import pytest

from fondly import keys
from tests.api.household import DAY


@pytest.mark.parametrize("what", ["picture", "person", "period"])
def test_what_is_hidden_leaves_every_page_and_comes_back(either_home, what):
    home = either_home
    photo = home.photo(faces=["ada"])
    person = home.name(photo, "Ada")
    home.photo("2024-05-20 10:00")
    home.settle()
    home.member.put(f"/api/days/{DAY}/shared")
    pages = [
        "/",
        "/calendar/2024/5",
        f"/day/{DAY}",
        f"/day/{DAY}/all",
        "/recap?when=2024",
        f"/people/{person}",
    ]
    pages += [f"/picture/{photo}", "/api/media", "/api/days", f"/api/media/{photo}"]
    held = {"if-none-match": home.viewer.get(f"/files/{photo}/small.jpg").headers["etag"]}

    def shown():
        answers = [home.member.get(page) for page in pages] + [home.viewer.get(page) for page in pages[:3]]
        assert all(answer.headers["cache-control"] == "no-store" for answer in answers)
        files = [home.viewer.get(f"/files/{photo}/small.jpg", headers=held)]
        files += [home.member.get(f"/files/{photo}/{name}") for name in ("original", "faces/0.jpg")]
        return {photo in answer.text for answer in answers} | {
            file.status_code in (200, 304) for file in files
        }

    def set_hidden(hidden):
        method = "PUT" if hidden else "DELETE"
        call = {
            "picture": (method, f"/api/hidden/media/{photo}", None),
            "person": ("PATCH", f"/api/people/{person}", {"hidden": hidden}),
            "period": (method, "/api/hidden/periods", {"first": "2024-05-01", "last": DAY}),
        }[what]
        home.partner.request(call[0], call[1], json=call[2]).raise_for_status()

    assert shown() == {True}
    set_hidden(True)
    assert shown() == {False}
    assert "Show again" in home.member.get("/hidden").text
    set_hidden(False)
    assert shown() == {True}


def test_a_browser_must_ask_before_showing_a_picture_again(home):
    first = home.member.get(url := f"/files/{home.photo()}/medium.jpg")
    assert first.headers["cache-control"] == "private, no-cache"
    assert home.member.get(url, headers={"if-none-match": first.headers["etag"]}).status_code == 304
    assert home.nobody.get(url, headers={"if-none-match": first.headers["etag"]}).status_code == 401


def test_hiding_a_person_takes_their_videos_too(home, film):
    video, still = home.video(film, 12, ["ada"])
    home.member.patch(f"/api/people/{home.name(still, 'Ada')}", json={"hidden": True})
    for path in (
        f"/video/{video}",
        f"/files/{video}/original",
        f"/files/{video}/parts/0.mp4",
        f"/files/{still}/clip.mp4",
    ):
        assert home.member.get(path).status_code == 404
    assert "Ada" not in home.member.get("/people").text


def test_a_deleted_upload_waits_in_the_trash(either_home):
    home = either_home
    photo = home.photo(name="only.jpg")
    home.member.get(f"/files/{photo}/small.jpg")
    assert home.member.delete(f"/api/trash/{photo}").status_code == 404
    assert home.member.delete(f"/api/media/{photo}").json() == {"trashed": True}
    assert home.member.get(f"/api/media/{photo}").status_code == 404
    assert "only.jpg" in home.member.get("/trash").text
    home.member.post(f"/api/trash/{photo}/restore")
    assert home.member.get(f"/files/{photo}/original").status_code == 200
    home.member.delete(f"/api/media/{photo}")
    home.member.delete(f"/api/trash/{photo}")
    assert [*home.ports.store.list(keys.derived(photo)), *home.ports.store.list("originals/")] == []
