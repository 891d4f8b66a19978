"""NATS, MinIO and PostgreSQL on loopback, with their data in one private folder."""

import json
import os
import pwd
import shutil
import signal
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psycopg
import urllib3

from deploy import passwords, programs
from deploy.processes import Daemon, free_port

SERVERS = ("nats", "minio", "postgres")


def answers(url: str) -> bool:
    with suppress(urllib3.exceptions.HTTPError):
        return urllib3.request("GET", url, retries=False, timeout=30).status == 200
    return False


class Servers:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.passwords = passwords.ensure(self.folder / "passwords.env")
        self.daemons = {name: Daemon(self.folder, name) for name in SERVERS}

    def port(self, name: str) -> int:
        """Chosen once and kept, so that addresses outlast a restart."""
        file = self.folder / "ports.json"
        ports: dict[str, int] = json.loads(file.read_text()) if file.exists() else {}
        if name not in ports:
            ports[name] = free_port(ports.values())
            file.write_text(json.dumps(ports, indent=2))
        return ports[name]

    def nats_url(self, user: str = "fondly") -> str:
        password = self.passwords["NATS_PASSWORD" if user == "fondly" else "NATS_SUBSCRIBER_PASSWORD"]
        return f"nats://{user}:{password}@127.0.0.1:{self.port('nats')}"

    def s3_url(self, bucket: str = "fondly") -> str:
        return (
            f"http://fondly:{self.passwords['MINIO_ROOT_PASSWORD']}@127.0.0.1:{self.port('minio')}/{bucket}"
        )

    def database_url(self, name: str = "postgres") -> str:
        return f"postgresql://fondly:{self.passwords['POSTGRES_PASSWORD']}@127.0.0.1:{self.port('postgres')}/{name}"

    def start(self, name: str) -> None:
        """Returns once it answers. One that is running is left alone."""
        launch, ready = {
            "nats": (self._launch_nats, self._nats_answers),
            "minio": (self._launch_minio, self._minio_answers),
            "postgres": (self._launch_postgres, self._postgres_answers),
        }[name]
        daemon = self.daemons[name]
        if not daemon.process():
            launch(daemon, self.folder / name)
        daemon.wait_until(ready)

    def stop(self) -> None:
        for daemon in self.daemons.values():
            daemon.signal(signal.SIGINT)  # on SIGTERM, PostgreSQL would wait for its clients
        for daemon in self.daemons.values():
            daemon.await_exit()

    def _launch_nats(self, daemon: Daemon, data: Path) -> None:
        accounts = programs.ROOT / "deploy/nats/accounts.conf"
        where = ["--addr", "127.0.0.1", "--port", self.port("nats"), "--store_dir", data]
        daemon.start(
            [programs.nats_server(), "--config", accounts, "--jetstream", *where], env=self.passwords
        )

    def _nats_answers(self) -> bool:
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port("nats")), 5) as connection:
            return connection.recv(4) == b"INFO"
        return False

    def _launch_minio(self, daemon: Daemon, data: Path) -> None:
        settings = {"MINIO_ROOT_USER": "fondly", "MINIO_UPDATE": "off", "MINIO_BROWSER": "off"}
        where = ["--address", f"127.0.0.1:{self.port('minio')}", "--certs-dir", self.folder / "minio-certs"]
        environment = {"PATH": os.defpath, "HOME": str(self.folder), **settings, **self.passwords}
        daemon.start([programs.minio(), "server", "--quiet", *where, data], env=environment)

    def _minio_answers(self) -> bool:
        return answers(f"http://127.0.0.1:{self.port('minio')}/minio/health/cluster")

    def _launch_postgres(self, daemon: Daemon, home: Path) -> None:
        home.mkdir(mode=0o700, exist_ok=True)
        with _unprivileged(home) as (path, options):
            if not (home / "data").exists():
                shutil.rmtree(home / "new", ignore_errors=True)
                (home / "password").write_text(self.passwords["POSTGRES_PASSWORD"])
                (home / "password").chmod(0o644)  # the folder keeps it private
                initdb = [programs.postgres().with_name("initdb"), "-D", path / "new", "-U", "fondly"]
                how = ["--auth=scram-sha-256", f"--pwfile={path}/password", "--encoding=UTF8", "--no-locale"]
                subprocess.run([*map(str, initdb), *how], stdout=subprocess.DEVNULL, check=True, **options)
                (home / "password").unlink()
                (home / "new").rename(home / "data")
            where = ["-h", "127.0.0.1", "-p", self.port("postgres"), "-k", ""]
            daemon.start([programs.postgres(), "-D", path / "data", *where], **options)

    def _postgres_answers(self) -> bool:
        with suppress(psycopg.OperationalError), psycopg.connect(self.database_url(), connect_timeout=5):
            return True
        return False


@contextmanager
def _unprivileged(folder: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    """How PostgreSQL, which refuses to run as root, is to name the folder, and how to start it."""
    if os.geteuid() != 0:
        yield folder, {}
        return
    nobody = pwd.getpwnam("nobody")
    os.chown(folder, nobody.pw_uid, nobody.pw_gid)
    handle = os.open(folder, os.O_RDONLY)  # lets it in past the private folders above
    options = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": [], "pass_fds": [handle]}
    try:
        yield Path(f"/proc/self/fd/{handle}"), options | {"cwd": "/", "env": {}}
    finally:
        os.close(handle)
