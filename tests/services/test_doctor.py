import json

import pytest
from click.testing import CliRunner

from deploy.processes import free_port
from fondly.checks.dependencies import check_bus
from fondly.cli import main
from fondly.errors import Outage
from fondly.settings import Settings
from fondly.wiring import Ports

WRONG = "hunter2"


@pytest.fixture
def settings(tmp_path, nats_url, s3_url, database_url):
    given = {
        "LIBRARY": str(tmp_path),
        "NATS_URL": nats_url,
        "S3_URL": s3_url + "-new",
        "DATABASE_URL": database_url,
    }
    return {f"FONDLY_{name}": value for name, value in given.items()}


def faults(settings):
    result = CliRunner().invoke(main, ["doctor", "--json"], env=settings, catch_exceptions=False)
    findings = [json.loads(line) for line in result.stdout.splitlines()]
    found = {finding["check"]: finding["detail"] for finding in findings if not finding["ok"]}
    assert result.exit_code == bool(found)
    return found


def test_the_embedded_default_is_healthy(tmp_path):
    assert faults({"FONDLY_LIBRARY": str(tmp_path)}) == {}


def test_a_library_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert "FONDLY_LIBRARY" in faults({"FONDLY_LIBRARY": str(tmp_path / "file/library")})["catalogue"]


def test_it_asks_for_a_migration_and_then_for_the_services(settings):
    assert all("fondly migrate" in faults_found for faults_found in faults(settings).values())
    for _ in range(2):
        assert CliRunner().invoke(main, ["migrate"], env=settings, catch_exceptions=False).exit_code == 0
    ((check, detail),) = faults(settings).items()
    assert check == "services"
    assert "ingest, faces, emotion, selection" in detail


@pytest.mark.parametrize(
    ("mistake", "words"),
    [("password", "refused"), ("port", "doesn't answer"), ("form", " like ")],
)
def test_each_wrong_address_is_named_and_no_password_is_shown(settings, servers, mistake, words):
    names = {"bus": "FONDLY_NATS_URL", "store": "FONDLY_S3_URL", "catalogue": "FONDLY_DATABASE_URL"}
    for name in names.values():
        for password in servers.passwords.values():
            settings[name] = settings[name].replace(password, WRONG)
        for port in map(servers.port, ("nats", "minio", "postgres")):
            other = {"password": port, "port": free_port(), "form": WRONG}[mistake]
            settings[name] = settings[name].replace(f"1:{port}", f"1:{other}")
    found = faults(settings | {"FONDLY_TF_SERVING": f"127.0.0.1:{free_port()}"})
    assert all(name in found[check] and words in found[check] for check, name in names.items()), found
    assert "FONDLY_TF_SERVING" in found["emotion"]
    assert WRONG not in str(found)


def test_a_refusal_is_not_hidden_by_the_reset_that_often_follows_it(servers, nats_url):
    ports = Ports(Settings(nats_url=nats_url.replace(servers.passwords["NATS_PASSWORD"], WRONG)))
    for _ in range(100):
        with pytest.raises(Outage, match="refused the account"):
            check_bus(ports)
