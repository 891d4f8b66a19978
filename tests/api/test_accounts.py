import pytest
import sqlalchemy as sa
from click.testing import CliRunner
from fastapi.testclient import TestClient

from fondly.accounts import credentials, signing_in
from fondly.api.app import create_app
from fondly.catalogue import access
from fondly.cli import main

PASSWORD = "crème brûlée"


def join(home, name="Gran", role="viewer"):
    link = home.admin.post("/api/invitations", json={"role": role}).json()["secret"]
    return link, home.nobody.post(link, data={"name": name, "password": PASSWORD})


def sign_in(home, name="Gran", password=PASSWORD, **more):
    return home.nobody.post("/sign-in", data={"name": name, "password": password, **more})


def command(home, *arguments):
    result = CliRunner().invoke(main, arguments, env={"FONDLY_LIBRARY": str(home.ports.library)})
    assert result.exit_code == 0, result.output
    return result.stdout.strip()


def test_an_invitation_makes_one_account_with_its_role(home):
    link, joined = join(home)
    assert {"HttpOnly", "SameSite=lax"} <= set(joined.headers["set-cookie"].split("; "))
    assert home.nobody.get("/").status_code == 200
    assert home.nobody.get("/upload").status_code == 403
    assert home.nobody.post(link, data={"name": "Another", "password": PASSWORD}).status_code == 404


@pytest.mark.parametrize(("name", "password"), [("ADMIN", PASSWORD), ("Gran", "short"), (" ", PASSWORD)])
def test_a_mistake_does_not_use_up_the_link(home, name, password):
    link = command(home, "invite")
    assert (
        home.nobody.post(
            link, data={"name": name, "password": password}, headers={"sec-fetch-site": "same-origin"}
        ).status_code
        == 400
    )
    assert home.nobody.get(link).status_code == 200


def test_links_and_sessions_run_out(home):
    link = command(home, "invite")
    with home.ports.catalogue.write() as db:
        db.execute(access.credentials.update().values(expires_at=1))
    assert home.nobody.get(link).status_code == 404
    assert home.member.get("/").status_code == 401


def test_secrets_are_stored_hashed(home):
    link, joined = join(home)
    secrets = (PASSWORD, command(home, "token"), joined.cookies["fondly_session"], link.rpartition("/")[2])
    with home.ports.catalogue.read() as db:
        stored = str([db.execute(sa.select(table)).all() for table in (access.accounts, access.credentials)])
    assert "$argon2id$" in stored
    assert not any(secret in stored for secret in secrets)


def test_signing_in_and_out(home):
    join(home)
    assert sign_in(home, password="something else").status_code == 400
    decomposed = "cre\u0300me bru\u0302le\u0301e"
    signed_in = sign_in(home, " gran ", decomposed, then="/calendar/2024")
    assert signed_in.headers["location"] == "/calendar/2024"
    assert sign_in(home, then="//elsewhere.invalid").headers["location"] == "/"
    session = home.nobody.cookies["fondly_session"]
    home.nobody.post("/sign-out")
    assert home.nobody.get("/", headers={"cookie": f"fondly_session={session}"}).status_code == 401


def test_a_browser_is_sent_to_sign_in(home):
    answer = home.nobody.get("/day/2024-05-17", headers={"accept": "text/html"})
    assert answer.headers["location"] == "/sign-in?then=%2Fday%2F2024-05-17"


def test_tries_are_limited_for_a_name_and_for_an_address(home, monkeypatch):
    monkeypatch.setattr(signing_in, "TRIES_FOR_A_NAME", 2)
    monkeypatch.setattr(signing_in, "TRIES_FROM_AN_ADDRESS", 3)
    join(home)
    assert [sign_in(home, password=word).status_code for word in ("a", "b", PASSWORD)] == [400, 400, 429]
    assert [sign_in(home, name).status_code for name in ("one", "two")] == [400, 429]
    monkeypatch.setattr(signing_in, "LOCKED_SECONDS", -1)
    assert sign_in(home).status_code == 303


def test_a_new_password_ends_other_sessions(home):
    link = command(home, "password", "Member").partition("8420")[2]
    assert home.nobody.post(link, data={"password": PASSWORD}).status_code == 303
    assert home.member.get("/").status_code == 401
    assert home.nobody.post("/password", data={"old": "a guess", "new": "eight more"}).status_code == 400
    assert home.nobody.post("/password", data={"old": PASSWORD, "new": "eight more"}).status_code == 303
    assert sign_in(home, "member", "eight more").status_code == 303


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"origin": "http://testserver"}, 204),
        ({"origin": "https://behind-a-proxy.invalid", "sec-fetch-site": "same-origin"}, 204),
        ({"origin": "http://elsewhere.invalid"}, 403),
        ({"origin": "http://testserver:81"}, 403),
        ({"origin": "null"}, 403),
        ({"origin": "http://testserver", "sec-fetch-site": "same-site"}, 403),
        ({}, 403),
    ],
)
def test_only_our_own_pages_can_change_things_with_the_cookie(home, headers, status):
    del home.member.headers["origin"]
    assert home.member.put("/api/days/2024-05-17/shared", headers=headers).status_code == status


def test_a_secret_works_only_as_its_own_kind(home):
    for kind in ("session", "inbox", "invitation", "reset", "token"):
        bearer = {"authorization": f"Bearer {home.secret('admin', kind)}"}
        assert home.nobody.get("/api/queues", headers=bearer).status_code == (200 if kind == "token" else 401)


def test_a_token_works_on_any_replica_until_revoked(home):
    script = TestClient(create_app(home.ports), headers={"authorization": f"Bearer {command(home, 'token')}"})
    (listed,) = script.get("/api/credentials").json()
    assert script.put("/api/queues/faces/paused").status_code == 204
    home.admin.delete(f"/api/credentials/{listed['id']}")
    assert script.get("/api/queues").status_code == 401


def test_changes_of_role_and_closing_act_at_once(home):
    member = f"/api/accounts/{home.accounts['member']}"
    key = home.secret("member", "inbox")
    home.admin.put(f"{member}/role", json={"role": "viewer"})
    assert home.member.get("/api/media").status_code == 403
    assert home.nobody.request("PROPFIND", "/dav/", auth=("", key)).status_code == 401
    home.admin.delete(member)
    assert home.member.get("/").status_code == 401


def test_the_last_admin_stays(home):
    admin = f"/api/accounts/{home.accounts['admin']}"
    assert home.admin.delete(admin).status_code == 422
    assert home.admin.put(f"{admin}/role", json={"role": "member"}).status_code == 422


def test_the_first_admin_ends_every_set_up_link(ports):
    with ports.catalogue.write() as db:
        first, second = (credentials.issue(db, "setup", "admin") for _ in range(2))
    client = TestClient(create_app(ports))
    assert client.post(f"/join/{first}", data={"name": "A", "password": PASSWORD}).status_code == 200
    assert client.get(f"/join/{second}").status_code == 404
