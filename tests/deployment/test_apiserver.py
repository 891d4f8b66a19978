"""The overlays on a real kube-apiserver. It has no nodes, so nothing is started."""

import secrets
import subprocess
from pathlib import Path

import pytest

from deploy import programs
from deploy.processes import Daemon, free_port

pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, kubectl):
    """A function that runs kubectl against it."""
    tools = programs.from_conda("apiserver", "kubernetes-server", "etcd", "openssl")
    folder, token, ports = tmp_path_factory.mktemp("cluster"), secrets.token_hex(), []
    for _ in range(3):
        ports.append(free_port(ports))
    store, peer = (f"http://127.0.0.1:{port}" for port in ports[:2])
    (folder / "tokens").write_text(f"{token},admin,admin,system:masters\n")
    (folder / "kubeconfig").touch()
    subprocess.run([tools / "openssl", "genrsa", "-out", folder / "key", "2048"], check=True)

    def run(*arguments):
        where = [f"--server=https://127.0.0.1:{ports[2]}", "--insecure-skip-tls-verify", f"--token={token}"]
        own = [f"--kubeconfig={folder}/kubeconfig", f"--cache-dir={folder}/cache"]
        return subprocess.run(
            [kubectl, *where, *own, *arguments], capture_output=True, text=True, check=False
        )

    etcd, apiserver = Daemon(folder, "etcd"), Daemon(folder, "apiserver")
    try:
        urls = [
            f"--listen-client-urls={store}",
            f"--advertise-client-urls={store}",
            f"--listen-peer-urls={peer}",
        ]
        etcd.start([tools / "etcd", f"--data-dir={folder}/etcd", *urls])
        options = {
            "etcd-servers": store,
            "bind-address": "127.0.0.1",
            "advertise-address": "127.0.0.1",
            "secure-port": ports[2],
            "cert-dir": folder,
            "token-auth-file": folder / "tokens",
            "service-account-key-file": folder / "key",
            "service-account-signing-key-file": folder / "key",
            "service-account-issuer": "test",
            "service-cluster-ip-range": "10.0.0.0/24",
            "endpoint-reconciler-type": "none",
        }
        apiserver.start([tools / "kube-apiserver", *(f"--{name}={value}" for name, value in options.items())])
        apiserver.wait_until(lambda: run("get", "--raw", "/readyz").returncode == 0)
        for file in (
            Path(__file__).with_name("scaled_object.yaml"),
            programs.ROOT / "k8s/base/namespace.yaml",
        ):
            run("apply", "-f", file).check_returncode()
        apiserver.wait_until(lambda: run("get", "scaledobjects").returncode == 0)
        yield run
    finally:
        apiserver.kill()
        etcd.kill()


def test_the_overlay_is_accepted_under_restricted_pod_security(cluster, overlay, manifests):
    result = cluster("apply", "-k", overlay, "--dry-run=server", "--validate=strict", "--warnings-as-errors")
    assert result.returncode == 0, result.stderr
    assert len(result.stdout.splitlines()) == sum(map(len, manifests.values()))


def test_a_pod_that_is_not_restricted_would_be_caught(cluster):
    lax = ["create", "deployment", "lax", "--image=fondly", "--namespace=fondly", "--dry-run=server"]
    result = cluster(*lax, "--warnings-as-errors")
    assert result.returncode != 0
    assert "PodSecurity" in result.stderr
