"""Background processes that outlive the command that starts them, known by a file each."""

import secrets
import socket
import subprocess
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import psutil

START_SECONDS = 180.0  # generous, for a small machine that is busy
STOP_SECONDS = 40.0
PORTS = range(20_000, 32_000)  # below those that the system gives to outgoing connections

T = TypeVar("T")


def wait_for(condition: Callable[[], T], what: str, seconds: float = START_SECONDS) -> T:
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"Waited {seconds:.0f} s for {what}.")
        time.sleep(0.1)
    return result


def is_free(port: int) -> bool:
    with suppress(OSError), socket.create_server(("127.0.0.1", port)):
        return True
    return False


def free_port(taken: Collection[int] = ()) -> int:
    while (port := secrets.choice(PORTS)) in taken or not is_free(port):
        pass
    return port


class Daemon:
    def __init__(self, folder: Path, name: str) -> None:
        self.name = name
        self.log = folder / "logs" / f"{name}.log"
        self._record = folder / "run" / f"{name}.pid"

    def start(self, command: Sequence[object], **options: Any) -> None:
        for path in (self.log, self._record):
            path.parent.mkdir(exist_ok=True)
        with self.log.open("ab") as log:
            process = psutil.Popen(
                [str(part) for part in command],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **options,
            )
        self._record.write_text(f"{process.pid} {_born(process)}")

    def process(self) -> psutil.Process | None:
        """None unless it is running. The start time tells it from a later process with the same id."""
        with suppress(FileNotFoundError, psutil.Error):
            pid, born = self._record.read_text().split()
            process = psutil.Process(int(pid))
            if abs(_born(process) - float(born)) < 0.5 and process.status() != psutil.STATUS_ZOMBIE:
                return process
        return None

    def family(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            if process := self.process():
                return [process, *process.children(recursive=True)]
        return []

    def megabytes(self) -> float:
        """Resident memory. Pages that its processes share count once for each."""
        total = 0
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total / 1e6

    def wait_until(self, ready: Callable[[], object]) -> None:
        def running_and_ready() -> object:
            if not self.process():
                raise RuntimeError(f"{self.name} stopped. From {self.log}:\n{self.log.read_text()[-2000:]}")
            return ready()

        wait_for(running_and_ready, f"{self.name}; see {self.log}")

    def signal(self, number: int) -> None:
        with suppress(psutil.NoSuchProcess):
            if process := self.process():
                process.send_signal(number)

    def await_exit(self) -> None:
        with suppress(TimeoutError):
            wait_for(lambda: not self.process(), self.name, STOP_SECONDS)
        self.kill()

    def kill(self) -> None:
        """SIGKILL, for its children too."""
        family = self.family()
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(family[:1], timeout=STOP_SECONDS)
        wait_for(lambda: not any(map(_is_alive, family)), f"{self.name} to die")
        self._record.unlink(missing_ok=True)


def _born(process: psutil.Process) -> float:
    """In seconds since boot, which setting the clock doesn't change."""
    return process.create_time() - psutil.boot_time()


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
