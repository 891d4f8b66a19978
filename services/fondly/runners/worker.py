"""A process that runs one event at a time, so that a decoder's crash or hang costs one file."""

import ctypes
import multiprocessing
import os
import platform
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from fondly import processes
from fondly.events.work import Work
from fondly.flow import BY_EVENT
from fondly.runners.outcomes import Done, Setback, run_stage
from fondly.settings import Settings
from fondly.wiring import Ports

MOST_VIDEOS = 4  # at once; each may take several hundred megabytes
VIDEO_NICENESS = 10  # photos come first, as they fill the diary sooner
IDLE_SECONDS = 30.0  # after which a worker gives its memory back
PR_SET_PDEATHSIG, M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = 1, -1, -3


class Worker:
    """Starts when first needed, and again after a crash.

    Call `run` from one long-lived thread: on Linux the process dies with the thread that started it.
    """

    def __init__(self, settings: Settings, *, niceness: int = 0) -> None:
        self._settings, self._niceness = settings, niceness
        self._running: tuple[BaseProcess, Connection] | None = None

    def run(self, event: Work) -> Done | Setback:
        deadline = BY_EVENT[type(event)].deadline(event.job.size)
        pipe = self._pipe()
        try:
            pipe.send(event)
            if pipe.poll(deadline):
                outcome: Done | Setback = pipe.recv()
                return outcome
            setback = Setback("timed_out", f"Reading it took over {deadline:.0f} seconds.")
        except (EOFError, OSError):
            setback = Setback("crashed", "It crashed the program that reads it.")
        self.stop()
        return setback

    def kill(self) -> None:
        """Safe from any thread; a `run` in progress returns a setback."""
        if running := self._running:
            running[0].kill()

    def stop(self) -> None:
        if self._running:
            process, pipe = self._running
            self._running = None
            process.kill()
            process.join()
            pipe.close()

    def _pipe(self) -> Connection:
        if self._running is None or not self._running[0].is_alive():
            self.stop()
            self._running = processes.start(_serve, self._settings, self._niceness)
        return self._running[1]


def _serve(pipe: Connection, settings: Settings, niceness: int) -> None:
    _die_with_parent()
    os.nice(niceness)
    if not niceness:
        _reuse_memory()
    # There is a worker for each core already. This must precede the first import of NumPy.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    ports = Ports(settings)
    with suppress(EOFError, BrokenPipeError):
        while True:
            pipe.send(run_stage(pipe.recv(), ports))


def _die_with_parent() -> None:
    if sys.platform == "linux":  # works even while a hung decoder holds the interpreter
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _reuse_memory() -> None:
    """glibc hands each freed picture back to the kernel, and faulting it in again is a tenth of a photo's time."""
    if platform.libc_ver()[0] == "glibc":
        for option, size in ((M_MMAP_THRESHOLD, 32 << 20), (M_TRIM_THRESHOLD, 128 << 20)):
            ctypes.CDLL(None).mallopt(option, size)
