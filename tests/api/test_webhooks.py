import base64
import hashlib
import hmac
import json

import pytest
from starlette.requests import Request
from starlette.responses import Response

from fondly.api import delivery
from fondly.api.delivery import Courier
from fondly.catalogue.owed import leases
from tests.api.conftest import listening
from tests.api.household import DAY


class Receiver:
    def __init__(self):
        self.status, self.letters = 204, []

    async def __call__(self, scope, receive, send):
        request = Request(scope, receive)
        self.letters.append((request.headers, await request.body()))
        await Response(status_code=self.status, headers={"location": "/moved"})(scope, receive, send)

    def told_of(self):
        return [json.loads(body)["data"].get("media_id") for _, body in self.letters]


@pytest.fixture
def receiver(home):
    home.photo(f"{DAY} 08:00")  # before the webhook's time
    receiver = Receiver()
    with listening(receiver) as port:
        receiver.secret = home.admin.post("/api/webhooks", json={"url": f"http://127.0.0.1:{port}/"}).json()[
            "secret"
        ]
        yield receiver


def test_events_arrive_in_order_signed_and_once(home, receiver):
    photo = home.photo()
    home.settle()
    for _ in range(2):
        Courier(home.ports.catalogue).tick()
    assert receiver.told_of() == [photo, None]
    for headers, body in receiver.letters:
        signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
        digest = hmac.new(base64.b64decode(receiver.secret[6:]), signed, hashlib.sha256).digest()
        assert headers["webhook-signature"] == f"v1,{base64.b64encode(digest).decode()}"
        assert json.loads(body)["id"] == headers["webhook-id"]
    assert receiver.secret not in home.admin.get("/api/webhooks").text


@pytest.mark.parametrize("refusal", [500, 307])
def test_a_refused_event_is_sent_again_with_its_id(home, receiver, monkeypatch, refusal):
    monkeypatch.setattr(delivery, "FIRST_RETRY_SECONDS", 0)
    first, second = home.photo(), home.photo(f"{DAY} 11:00")
    courier, receiver.status = Courier(home.ports.catalogue), refusal
    courier.tick()
    assert home.admin.get("/api/webhooks").json()[0]["failures"] == 1
    receiver.status = 200
    courier.tick()
    assert receiver.told_of() == [first, first, second]
    assert receiver.letters[0][1] == receiver.letters[1][1]


def test_nothing_hidden_or_private_is_told(home, receiver):
    home.member.put(f"/api/hidden/media/{home.photo()}")
    home.photo(f"{DAY} 11:00", private_to="member")
    shown = home.photo(f"{DAY} 12:00")
    Courier(home.ports.catalogue).tick()
    assert receiver.told_of() == [shown]


def test_one_replica_sends_and_another_takes_over(home, receiver):
    first = home.photo()
    Courier(home.ports.catalogue).tick()
    second, other = home.photo(f"{DAY} 11:00"), Courier(home.ports.catalogue)
    other.tick()
    assert receiver.told_of() == [first]
    with home.ports.catalogue.write() as db:
        db.execute(leases.update().values(expires_at=0))
    other.tick()
    assert receiver.told_of() == [first, second]
