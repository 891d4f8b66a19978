"""Every route, as each role and as nobody."""

import re

import pytest
from fastapi.routing import iter_route_contexts

from tests.api.household import DAY, SHARED_DAY

OPEN = r"/(healthz|readyz|metrics|openapi\.json|sign-in|join/.*)"
FOR_VIEWERS = r"/(|calendar.*|day/\{day\}|files/\{item\}/\{size\}\.jpg|more|password|sign-out)"
RUNNING = "queues|failures|reprocess|models|accounts|invitations|tokens|credentials|folders|webhooks"
FOR_ADMINS = rf"/(admin|api/({RUNNING})).*"
RANKS = ("nobody", "viewer", "member", "admin")
ABSENT = "0" * 32


def least_rank(path):
    rules = {"nobody": OPEN, "viewer": FOR_VIEWERS, "admin": FOR_ADMINS}
    return RANKS.index(next((role for role, rule in rules.items() if re.fullmatch(rule, path)), "member"))


def routes(app):
    found = [
        (method, route.path) for route in iter_route_contexts(app.routes) for method in route.methods or ()
    ]
    assert len(found) > 90
    return sorted((route for route in found if route[0] != "HEAD"), key=lambda route: route[1] == "/sign-out")


def fill(path, **values):
    usual = {
        "day": DAY,
        "year": 2024,
        "month": 5,
        "size": "small",
        "position": 0,
        "part": 0,
        "stage": "faces",
    }
    return re.sub(r"\{(\w+)\}", lambda name: str((usual | values).get(name[1], ABSENT)), path)


@pytest.mark.parametrize("role", RANKS)
def test_each_route_lets_in_exactly_its_roles(home, role):
    for method, path in routes(home.app):
        status = getattr(home, role).request(method, fill(path), params={"format": "none"}).status_code
        if RANKS.index(role) >= least_rank(path):
            assert status not in (401, 403) and status < 500, (method, path, status)  # noqa: PT018
        else:
            assert status == (401 if role == "nobody" else 403), (method, path, status)


def test_no_route_reveals_or_changes_what_another_keeps_private(home, film):
    home.photo(f"{DAY} 09:00")
    secret = home.photo(faces=["ada"], name="surprise.jpg", private_to="partner")
    home.settle()
    body = {"stars": 5, "date": DAY, "time": None, "kind": "partying", "start": 0, "end": 1, "old": secret}
    body |= {"faces": [f"{secret}-0"], "name": "Ada", "expression": "fear"}
    for method, path in routes(home.app):
        if "{item}" in path or path in ("/api/faces/name", "/api/faces/expression", "/api/days/{day}/swap"):
            sent = body | ({"time": 0} if "frames" in path else {})
            assert home.admin.request(method, fill(path, item=secret), json=sent).status_code == 404, path
        elif method == "GET" and path != "/api/export":
            text = home.admin.get(fill(path)).text
            assert secret not in text, path
            assert "surprise.jpg" not in text, path
    assert home.partner.get(f"/files/{secret}/large.jpg").status_code == 200
    assert secret in home.partner.get("/private").text
    assert home.partner.put(f"/api/media/{secret}/pin").status_code == 404
    assert home.admin.post(f"/api/accounts/{home.accounts['partner']}/password-link").status_code == 409


def test_a_viewer_sees_only_the_picks_of_shared_days(either_home):
    home = either_home
    unshared, pick = home.photo(), home.photo(f"{SHARED_DAY} 10:00", name="IMG_77.jpg")
    home.settle()
    home.member.put(f"/api/days/{DAY}/words", json={"title": "Between us"})
    home.member.put(f"/api/days/{SHARED_DAY}/words", json={"title": "For all"})
    home.member.put(f"/api/days/{SHARED_DAY}/shared")
    later = home.photo(f"{SHARED_DAY} 18:00")
    home.settle()

    def sees(item):
        return home.viewer.get(f"/files/{item}/large.jpg").status_code == 200

    assert [sees(item) for item in (pick, unshared, later)] == [True, False, False]
    assert home.viewer.get(f"/day/{DAY}").status_code == 404
    for page in ("/", "/calendar/2024", "/calendar/2024/5", f"/day/{SHARED_DAY}"):
        text = home.viewer.get(page).text
        assert "For all" in text
        assert not any(word in text for word in ("Between us", DAY, unshared, later, "IMG_77", "data-api")), (
            page
        )
    home.member.delete(f"/api/days/{SHARED_DAY}/shared")
    assert not sees(pick)


def test_markup_stays_text_on_every_page(either_home, film):
    home, markup = either_home, "\"'><x-trap onclick=a>{{7*7}}"
    photo = home.photo(faces=["twin1"], name=f"{markup}.jpg")
    person = home.name(photo, markup)
    home.name(home.photo(f"{DAY} 11:00", ["twin2"]), "Other")
    home.photo(f"{DAY} 12:00", ["twin1+twin2"])
    video, _ = home.video(film, 12, name=f"{markup}.mp4")
    home.photo(f"{DAY} 13:00", name=markup, private_to="admin")
    home.admin.put(f"/api/hidden/media/{home.photo(f'{DAY} 14:00', name=markup)}")
    home.admin.delete(f"/api/media/{home.photo(f'{DAY} 15:00', name=markup)}")
    home.settle()
    home.admin.put(f"/api/days/{DAY}/words", json={"title": markup, "note": f"</textarea>{markup}"})
    for path in ("tokens", "inbox-keys", "invitations"):
        home.admin.post(f"/api/{path}", json={"label": markup, "role": "viewer"}).raise_for_status()
    showing = 0
    for method, path in routes(home.app):
        if method == "GET" and not re.match(r"/(api|files|join)/", path):
            answer = home.admin.get(fill(path, item=video if "video" in path else photo, person=person))
            assert answer.status_code in (200, 303), path
            assert "<x-trap" not in answer.text, path
            showing += "&lt;x-trap onclick=a&gt;{{7*7}}" in answer.text
    assert showing >= 15
    saved_as = home.admin.get(f"/files/{photo}/original").headers["content-disposition"]
    assert re.fullmatch(r"attachment; filename\*=UTF-8''[\w%.-]+", saved_as)
