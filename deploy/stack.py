"""The whole deployment on one machine: the three servers and every service."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from deploy.processes import Daemon
from deploy.programs import ROOT
from deploy.servers import SERVERS, Servers, answers
from fondly.cli.service import SERVICES

FONDLY = (sys.executable, "-m", "fondly")
LOCAL_FOLDER = ROOT / ".stack"  # that of `make up`


class Stack(Servers):
    """A second replica of a service is named like `faces.2`."""

    def __init__(self, folder: Path, settings: Mapping[str, str] | None = None) -> None:
        super().__init__(folder)
        self.settings = {
            "FONDLY_LIBRARY": str(self.folder / "library"),
            "FONDLY_NATS_URL": self.nats_url(),
            "FONDLY_S3_URL": self.s3_url(),
            "FONDLY_DATABASE_URL": self.database_url(),
            "FONDLY_PUBLIC_URL": os.environ.get("FONDLY_PUBLIC_URL") or self.url(),
            **(settings or {}),
        }
        self.services = {name: Daemon(self.folder, name) for name in SERVICES}

    def url(self, service: str = "api") -> str:
        return f"http://127.0.0.1:{self.port(service)}"

    def fondly(self, *arguments: object) -> str:
        """Runs a command against this stack and returns its output."""
        command = [*FONDLY, *map(str, arguments)]
        return subprocess.check_output(command, env=os.environ | self.settings, text=True)

    def launch(self, name: str) -> Daemon:
        """Starts a service unless it is running, and doesn't wait for it."""
        daemon = self.services.setdefault(name, Daemon(self.folder, name))
        if not daemon.process():
            command = [*FONDLY, "service", name.partition(".")[0], "--port", self.port(name)]
            daemon.start(command, env=os.environ | self.settings)
        return daemon

    def up(self, services: tuple[str, ...] = SERVICES) -> None:
        for name in SERVERS:
            self.start(name)
        self.fondly("migrate")
        for daemon in [self.launch(name) for name in services]:
            daemon.wait_until(partial(answers, f"{self.url(daemon.name)}/readyz"))

    def down(self) -> None:
        for daemon in self.services.values():
            daemon.signal(signal.SIGTERM)
        for daemon in self.services.values():
            daemon.await_exit()
        self.stop()

    def kill(self) -> None:
        for daemon in (self.services | self.daemons).values():
            daemon.kill()

    def revive(self, name: str) -> None:
        if name in SERVERS:
            self.start(name)
        else:
            self.launch(name)
