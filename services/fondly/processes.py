"""Starting a child process that Ctrl-C does not reach: its parent decides when it ends."""

import multiprocessing
import signal
from collections.abc import Callable
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess


def start(target: Callable[..., None], *arguments: object) -> tuple[BaseProcess, Connection]:
    """`target` is given the other end of the pipe, and then the arguments."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=target, args=(theirs, *arguments), daemon=True)
    resource_tracker.ensure_running()  # or else `start` starts it, and that unblocks SIGINT
    # The child inherits the block. A handler of its own would come too late for its imports.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        process.start()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        theirs.close()
    return process, ours
