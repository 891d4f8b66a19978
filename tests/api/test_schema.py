"""Schemathesis sends what the schema allows and what it doesn't, and finds no server error.

The app runs without its chores, so the webhooks and folders that get made up are never used.
"""

import pkgutil

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error

from fondly.api.isolation import Isolation
from fondly.wiring import Ports
from tests.api.conftest import listening
from tests.api.household import DAY


def fuzz(home, address, film, examples):
    photo, (video, _) = home.photo(faces=["ada"]), home.video(film, 12)
    real = {"item": [photo, video], "person": [home.name(photo, "Ada")], "day": [DAY]}
    home.settle()
    headers = {"authorization": f"Bearer {home.secret('admin', 'token')}"}
    schema = schemathesis.openapi.from_dict(home.app.openapi())
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) > 60
    for operation in sorted(operations, key=lambda operation: operation.method.upper() == "DELETE"):
        cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)

        @settings(max_examples=examples, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(cases, st.integers(0, 2))
        def send(case, choice):
            for name in set(case.path_parameters or ()) & set(real):  # made-up ids would all stop at 404
                if choice < len(real[name]):
                    case.path_parameters[name] = real[name][choice]
            case.call_and_validate(base_url=address, headers=headers, checks=[not_a_server_error])

        send()


@pytest.fixture(autouse=True)
def in_process(monkeypatch):
    """A new process for each request would take minutes."""

    def run(self, function, arguments, seconds):
        return pkgutil.resolve_name(function)(Ports(self._settings), *arguments)

    monkeypatch.setattr(Isolation, "_run", run)


def test_no_server_error(home, address, film):
    fuzz(home, address, film, 4)


@pytest.mark.full
@pytest.mark.timeout(3600)
def test_no_server_error_at_length(either_home, film):
    with listening(either_home.app) as port:
        fuzz(either_home, f"http://127.0.0.1:{port}", film, 25)
