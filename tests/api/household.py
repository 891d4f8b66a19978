"""A made-up library with the app over it, and a client signed in for each role."""

import io
import json

import numpy as np
from fastapi.testclient import TestClient

from fondly import keys
from fondly.accounts import credentials, roster
from fondly.api.app import create_app
from fondly.api.guard import SESSION_COOKIE
from fondly.catalogue import items
from fondly.people import members
from tests import household

DAY, SHARED_DAY = "2024-05-17", "2024-05-18"
ROLES = {"admin": "admin", "member": "member", "partner": "member", "viewer": "viewer"}
NO_PASSWORD = "$argon2id$v=19$m=8,t=1,p=1$c2FsdHNhbHQ$AAAAAA"  # well formed, and quick to refuse


def jpeg(name):
    household.scene(name).save(out := io.BytesIO(), "JPEG")
    return out.getvalue()


class Twins(household.Household):
    """Names that differ in their last letter look alike, and `a+b` is halfway between two people."""

    def result(self, item, people=None, **looks):
        event = super().result(item, people, **looks)
        if people:
            np.savez(
                out := io.BytesIO(),
                embeddings=[np.mean(list(map(self._face, who.split("+"))), axis=0) for who in people],
            )
            self.store.put(event.faces_key, out.getvalue())
        return event

    def _face(self, name):
        return household.embedding(name[:-1]) + 0.4 * household.embedding(name)


class Home:
    def __init__(self, ports):
        self.ports, self.app, self.library = ports, create_app(ports), Twins(ports)
        self.settle = self.library.settle
        self.accounts = {
            name: self.library.edit(roster.add, name, role, NO_PASSWORD) for name, role in ROLES.items()
        }
        self.nobody = TestClient(self.app, follow_redirects=False, headers={"origin": "http://testserver"})
        self.admin, self.member, self.partner, self.viewer = map(self.client, ROLES)

    def secret(self, name, kind):
        return self.library.edit(credentials.issue, kind, ROLES[name], account=self.accounts[name])

    def client(self, name):
        cookies = {SESSION_COOKIE: self.secret(name, "session")}
        return TestClient(self.app, follow_redirects=False, headers=self.nobody.headers, cookies=cookies)

    def photo(self, when=f"{DAY} 10:00", faces=(), name="photo.jpg", private_to=None):
        smiling = dict.fromkeys(faces, "happiness")
        return self.library.photo(
            when, smiling, uploaded=True, path=name, private_to=self.accounts.get(private_to)
        )

    def video(self, content, seconds, faces=(), name="video.mp4"):
        """Returns the video and its one still."""
        stills = {1.0: dict.fromkeys(faces, "happiness")}
        video, (still,) = self.library.video(
            f"{DAY} 16:00", stills, uploaded=True, path=name, duration=seconds
        )
        curves = {curve: [0.5] * seconds for curve in ("score", "partying", "interest")}
        self.ports.store.put(keys.timeline(video), json.dumps(curves).encode())
        self.ports.store.put(self.library.ask(items.find, video).ref, content)
        return video, still

    def name(self, item, name):
        person = self.library.edit(members.ensure, name)
        self.library.correct(item, 0, "is", person)
        return person

    def picks(self, day=DAY):
        return [picture["id"] for picture in self.member.get(f"/api/days/{day}").json().get("pictures", [])]
