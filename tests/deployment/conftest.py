import json
import os
import shutil
import subprocess

import pytest
import yaml

from deploy import passwords, programs


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    """The deployment files, with passwords of their own."""
    root = tmp_path_factory.mktemp("checkout")
    for folder in ("k8s", "deploy"):
        shutil.copytree(programs.ROOT / folder, root / folder, ignore=shutil.ignore_patterns(".env"))
    shutil.copy(programs.ROOT / "docker-compose.yml", root)
    for file in (".env", "k8s/base/.env"):
        passwords.ensure(root / file)
    return root


@pytest.fixture(scope="session")
def kubectl():
    return programs.from_conda("kubectl", "kubernetes-client") / "kubectl"


@pytest.fixture(scope="session", params=["family", "group"])
def overlay(request, checkout):
    return checkout / "k8s" / request.param


@pytest.fixture(scope="session")
def manifests(overlay, kubectl):
    """By kind, then by name."""
    found = {}
    for manifest in yaml.safe_load_all(subprocess.check_output([kubectl, "kustomize", overlay])):
        found.setdefault(manifest["kind"], {})[manifest["metadata"]["name"]] = manifest
    return found


@pytest.fixture(scope="session")
def read_compose(checkout):
    program = programs.from_conda("compose", "docker-compose") / "docker-compose"

    def read(*options):
        command = [program, *options, "--profile", "nas", "config", "--format", "json"]
        settings = {"PATH": os.defpath, "HOME": str(checkout), "FONDLY_TIMEZONE": "Europe/Paris"}
        return json.loads(subprocess.check_output(command, cwd=checkout, env=settings))["services"]

    return read
