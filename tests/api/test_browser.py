"""The pages' scripts, in Chromium, over a made-up library."""

import io

import av
import numpy as np
import pytest
from playwright.sync_api import expect

from fondly.api.guard import SESSION_COOKIE
from tests.api.conftest import open_page
from tests.api.household import DAY, jpeg

UNNAMED = """[...document.querySelectorAll("a, button, input:not([type=hidden]), select, textarea, img")].filter((e) =>
  e.matches("img") ? !e.hasAttribute("alt")
  : !(e.textContent.trim() || e.ariaLabel || e.labels?.length || e.querySelector("img")?.alt)
).map((e) => e.outerHTML)"""


@pytest.fixture
def page(home, address, browser):
    with open_page(browser, address, "phone") as page:
        page.context.add_cookies(
            [{"name": SESSION_COOKIE, "value": home.secret("admin", "session"), "url": address}]
        )
        yield page


def test_every_page_fits_a_phone_and_names_its_controls(home, page, film):
    long = "Wolfeschlegelsteinhausenbergerdorff" * 2
    photos = [home.photo(f"{DAY} {hour}:00", ["ada", "bob"], name=long) for hour in range(10, 20)]
    person, (video, _) = home.name(photos[0], long), home.video(film, 12)
    home.member.put(f"/api/days/{DAY}/words", json={"title": long, "note": long})
    home.settle()
    paths = "/ /calendar /calendar/2024 /recap /people /people/suggestions /upload /more /export /hidden /trash /admin"
    paths += f" /admin/access /admin/connections /picture/{photos[0]} /video/{video} /people/{person}"
    for path in [
        *paths.split(),
        *(f"/day/{DAY}{part}" for part in ("", "/all", "/compare", f"/swap/{photos[0]}")),
    ]:
        assert page.goto(path).ok, path
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        assert (page.evaluate(UNNAMED), page.locator("h1").count()) == ([], 1), path


def test_the_keyboard_pins_and_steps_through_the_story(home, page):
    home.photo(), home.photo(f"{DAY} 18:00")
    page.goto(f"/day/{DAY}")
    page.get_by_role("button", name="Pin").first.press("Enter")
    expect(page.get_by_role("button", name="Pin", pressed=True)).to_be_focused()
    page.get_by_role("button", name="Play").press("Enter")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".steps .seen")).to_have_count(2)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Play")).to_be_focused()


def test_hiding_a_picture_can_be_undone(home, page):
    photo = home.photo()
    page.goto(f"/picture/{photo}")
    page.get_by_role("button", name="Never show").click()
    expect(page.get_by_text("No pictures on this day")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    page.wait_for_url(f"/picture/{photo}")
    assert home.picks() == [photo]


def test_a_refusal_keeps_what_was_typed(home, page):
    home.name(home.photo(faces=["bob"]), "Bob")
    page.goto(f"/people/{home.name(home.photo(faces=['ada']), 'Ada')}")
    page.get_by_role("button", name="Edit").click()
    page.get_by_label("Name", exact=True).fill("bob")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("already someone")
    expect(page.get_by_label("Name", exact=True)).to_have_value("bob")


def test_ticked_faces_are_split_off_or_rejected(home, page):
    photos = [home.photo(f"{DAY} {hour}:00", ["ada"]) for hour in (10, 11, 12)]
    person = home.name(photos[0], "Ada")
    home.settle()
    page.goto(f"/people/{person}")
    page.get_by_role("checkbox").first.check()
    page.get_by_role("button", name="Not Ada").click()
    expect(page.get_by_role("checkbox")).to_have_count(2)
    page.get_by_role("checkbox").first.check()
    page.get_by_label("The ticked faces are").fill("Bea")
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_role("checkbox")).to_have_count(1)
    named = [home.member.get(f"/api/media/{photo}").json()["faces"][0]["person"] for photo in photos]
    assert named == ["Ada", "Bea", None]


def test_an_upload_is_tried_again_by_itself_and_then_by_hand(home, page):
    troubles = [lambda route: route.abort(), lambda route: route.fulfill(status=500)]
    page.route("**/api/uploads?*", lambda route: troubles.pop(0)(route) if troubles else route.continue_())
    page.goto("/upload")
    page.get_by_label("Choose photos").set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": jpeg("a")}
    )
    page.get_by_role("button", name="Retry").click()
    expect(page.get_by_text("1 of 1 sent")).to_be_visible()
    assert home.admin.get("/api/queues").json()["owed"]["file"] == 1


def test_an_invitation_is_shown_once_and_works(home, page):
    page.goto("/admin/access")
    page.get_by_label("Whom is it for?").fill("Gran")
    page.get_by_role("radio", name="Viewer").check()
    page.get_by_role("button", name="Make an invitation").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    assert "shares with you" in home.nobody.get(page.get_by_label("Shown only this once").input_value()).text


def test_a_format_that_no_browser_plays_is_converted(home, page):
    with av.open(old := io.BytesIO(), "w", format="avi") as container:
        stream = container.add_stream("mpeg4", 2, width=64, height=48)
        for shade in range(28):
            container.mux(
                stream.encode(av.VideoFrame.from_ndarray(np.full((48, 64, 3), shade * 9, np.uint8)))
            )
        container.mux(stream.encode())
    video, _ = home.video(old.getvalue(), 14)
    page.goto(f"/video/{video}#12")
    expect(page.locator("video")).to_have_js_property("videoWidth", 64)
    expect(page.locator("video")).to_have_js_property("currentTime", 2)
    page.get_by_text("Teach Fondly").click()
    page.get_by_label("From, in seconds").fill("3")
    page.get_by_role("button", name="To the current place").click()
    page.get_by_role("button", name="Mark as partying").click()
    expect(page.get_by_text("Partying, 0:03 to 0:12")).to_be_visible()


def test_swapping_and_the_blind_comparison(home, page):
    for hour in range(6, 22):
        home.photo(f"{DAY} {hour:02}:00", ["ada"])
    old = home.picks()[0]
    page.goto(f"/day/{DAY}/swap/{old}")
    new = page.locator("[name=new]").first.get_attribute("value")
    page.locator("[name=new]").first.click()
    page.get_by_role("link", name="Compare ways of picking").click()
    assert (old in home.picks(), new in home.picks()) == (False, True)
    page.wait_for_url("**/compare")
    for choice in page.get_by_role("radio", name="4").all():
        choice.check()
    page.get_by_role("button", name="Save ratings").click()
    expect(page.get_by_text("Your ratings are saved")).to_be_visible()
