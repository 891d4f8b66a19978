"""Finds the servers' programs on PATH, or fetches them from Debian or conda-forge into `.tools/`."""

import fcntl
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from deploy import conda

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".tools"


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    TOOLS.mkdir(exist_ok=True)
    with (TOOLS / "programs.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def from_conda(folder: str, *specs: str) -> Path:
    with _one_at_a_time():
        return conda.ensure(TOOLS / folder, *specs)


def _from_debian(package: str, program: str) -> Path | None:
    """Unpacks one package without installing it, which needs no root. None if apt doesn't have it."""
    target = TOOLS / package / Path(program).name
    with _one_at_a_time(), tempfile.TemporaryDirectory(dir=TOOLS) as scratch:
        if not target.exists() and shutil.which("apt-get"):
            Path(scratch, "lists/partial").mkdir(parents=True)
            own_lists = ["-o", f"Dir::State::Lists={scratch}/lists", "-o", f"Dir::Cache={scratch}"]
            # The machine's package lists may be absent or stale; if so, fetch lists of our own.
            for step in (["download", package], [*own_lists, "update"], [*own_lists, "download", package]):
                subprocess.run(["apt-get", *step], cwd=scratch, capture_output=True, check=False)
                if archive := next(Path(scratch).glob("*.deb"), None):
                    subprocess.run(["dpkg-deb", "--extract", archive, scratch], check=True)
                    target.parent.mkdir(exist_ok=True)
                    Path(scratch, program).replace(target)
                    break
    return target if target.exists() else None


def _on_path(name: str) -> Path | None:
    found = shutil.which(name)
    return Path(found).resolve() if found else None


@cache
def nats_server() -> Path:
    return (
        _on_path("nats-server")
        or _from_debian("nats-server", "usr/sbin/nats-server")
        or from_conda("nats", "nats-server") / "nats-server"
    )


@cache
def minio() -> Path:
    return _on_path("minio") or from_conda("minio", "minio-server") / "minio"


@cache
def postgres() -> Path:
    """`initdb` lies beside it."""
    in_debian = max(Path("/usr/lib/postgresql").glob("*/bin/postgres"), default=None)
    return _on_path("postgres") or in_debian or from_conda("postgresql", "postgresql") / "postgres"
