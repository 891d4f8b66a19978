"""Runs what decodes a user's file in a process of its own, so that a crash or a hang costs one request."""

import multiprocessing
import pkgutil
import signal
from multiprocessing.connection import Connection
from typing import Any

import anyio
from fastapi import HTTPException

from fondly.errors import FondlyError, MissingObject
from fondly.settings import Settings
from fondly.wiring import Ports

AT_ONCE = 2  # processes; further requests wait without holding a thread


class Isolation:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._turns = anyio.CapacityLimiter(AT_ONCE)

    async def run(self, function: str, *arguments: object, seconds: int = 120) -> Any:
        """Calls `module:function` with the ports and these arguments. Only the new process imports it."""
        return await anyio.to_thread.run_sync(self._run, function, arguments, seconds, limiter=self._turns)

    def _run(self, function: str, arguments: tuple[object, ...], seconds: int) -> Any:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe(duplex=False)
        work = (theirs, self._settings, function, arguments, seconds)
        process = context.Process(target=_call, args=work, daemon=True)
        process.start()
        theirs.close()
        try:
            with ours:
                outcome = ours.recv()
        except EOFError:
            raise HTTPException(422, "The file could not be read: it took too long, or crashed.") from None
        finally:
            process.kill()
            process.join()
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
