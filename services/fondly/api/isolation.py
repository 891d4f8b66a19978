"""Runs what decodes a user's file in a process of its own, so that a crash or a hang costs one request."""

import pkgutil
import signal
from collections import defaultdict
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

import anyio
from fastapi import HTTPException

from fondly import processes
from fondly.errors import FondlyError, MissingObject, as_fondly_error
from fondly.settings import Settings
from fondly.wiring import Ports

AT_ONCE = 2  # processes for each module, so that no clip waits for an export


class Isolation:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._turns: dict[str, anyio.CapacityLimiter] = defaultdict(lambda: anyio.CapacityLimiter(AT_ONCE))
        self._running: set[BaseProcess] = set()

    def close(self) -> None:
        for process in list(self._running):
            process.kill()

    async def run(self, function: str, *arguments: object, seconds: int = 120) -> Any:
        """Calls `module:function` with the ports and these arguments. Only the new process imports it."""
        turns = self._turns[function.partition(":")[0]]
        return await anyio.to_thread.run_sync(self._run, function, arguments, seconds, limiter=turns)

    def _run(self, function: str, arguments: tuple[object, ...], seconds: int) -> Any:
        process, ours = processes.start(_call, self._settings, function, arguments, seconds)
        self._running.add(process)
        try:
            with ours:
                outcome = ours.recv()
        except EOFError:
            raise HTTPException(422, "The file could not be read: it took too long, or crashed.") from None
        finally:
            process.kill()
            process.join()
            self._running.discard(process)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


def _call(
    pipe: Connection, settings: Settings, function: str, arguments: tuple[object, ...], seconds: int
) -> None:
    signal.alarm(seconds)  # ends the process even inside a decoder, and even if the server has died
    try:
        pipe.send(pkgutil.resolve_name(function)(Ports(settings), *arguments))
    except (FondlyError, MissingObject, OSError) as error:
        pipe.send(error)
    except Exception as error:
        if not (outage := as_fondly_error(error)):
            raise
        pipe.send(outage)
