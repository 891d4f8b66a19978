import json
import os
import re
import subprocess
from importlib.util import find_spec
from urllib.parse import urlsplit

import pytest

from deploy.programs import ROOT
from fondly.adapters import serving_classifier
from fondly.cli.service import SERVICES
from tests.deployment.product import parse, unknown_settings

DOCKERFILE = (ROOT / "deploy/Dockerfile").read_text()


@pytest.fixture(scope="module")
def compose(read_compose):
    return read_compose()


@pytest.mark.parametrize("name", [*SERVICES, "nas"])
def test_each_command_exists_and_listens_where_it_is_looked_for(compose, name):
    service = compose[name]
    given = parse(service["command"])
    assert given.get("name", "nas") == name
    assert given["host"] == "0.0.0.0"
    assert f":{given['port']}/readyz" in service["healthcheck"]["test"][-1]
    assert all(port["target"] == given["port"] for port in service.get("ports", ()))
    assert not unknown_settings(service["environment"])


def test_addresses_name_the_servers_with_their_passwords(compose):
    parse(compose["migrate"]["command"])
    settings = compose["emotion"]["environment"]
    for setting, password in {"NATS": "NATS", "S3": "MINIO_ROOT", "DATABASE": "POSTGRES"}.items():
        url = urlsplit(settings[f"FONDLY_{setting}_URL"])
        assert url.password == compose[url.hostname]["environment"][f"{password}_PASSWORD"]
    host, port = settings["FONDLY_TF_SERVING"].split(":")
    assert {f"--port={port}", f"--model_name={serving_classifier.MODEL}"} <= set(compose[host]["command"])


def test_there_is_no_default_password(read_compose, capfd):
    with pytest.raises(subprocess.CalledProcessError):
        read_compose("--env-file", os.devnull)
    assert "make passwords" in capfd.readouterr().err


def test_ports_are_published_on_loopback_only(compose):
    assert {port["host_ip"] for service in compose.values() for port in service.get("ports", ())} == {
        "127.0.0.1"
    }


def test_the_nas_needs_no_server_and_cannot_change_the_photos(compose):
    nas = compose["nas"]
    assert "depends_on" not in nas
    assert not {"FONDLY_NATS_URL", "FONDLY_S3_URL", "FONDLY_DATABASE_URL"} & set(nas["environment"])
    (photos,) = (volume for volume in nas["volumes"] if volume["type"] == "bind")
    assert photos["read_only"]
    assert photos["target"] in nas["command"]


def test_the_dockerfile_names_what_exists():
    sent = re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.M)
    for sources in re.findall(r"^COPY (?!--from)(.+) \S+$", DOCKERFILE, re.M):
        assert all(source in sent and (ROOT / source).exists() for source in sources.split())
    (module,) = re.findall(r"python -m (\S+)", DOCKERFILE)
    assert find_spec(module)
    assert list(ROOT.glob(re.search(r"cat (\S+)", DOCKERFILE)[1]))
    parse(json.loads(re.search(r"^CMD (.+)", DOCKERFILE, re.M)[1]))
    parse(re.findall(r"bin/fondly (\w+)", DOCKERFILE))
    assert not unknown_settings(re.findall(r"FONDLY_\w+", DOCKERFILE))
    assert re.findall(r"^USER (\d+)", DOCKERFILE, re.M) == ["10001"]


def test_the_server_takes_our_largest_batch():
    largest = re.search(r"max_batch_size { value: (\d+)", (ROOT / "deploy/batching.config").read_text())
    assert int(largest[1]) >= serving_classifier.BATCH
