"""Telling that a file is still being written."""

import os
import signal
import sys
import time

STALL_SECONDS = 120  # the longest that a copy which keeps its file open may pause


def is_being_written(path: str, status: os.stat_result, quiet_seconds: float) -> bool:
    # Copying tools set the modification time as they like; the change time they can't.
    age = abs(time.time() - status.st_ctime)
    return age < quiet_seconds or (age < STALL_SECONDS and _is_open_for_writing(path))


def _is_open_for_writing(path: str) -> bool:
    """Linux refuses a read lease while anyone has the file open for writing."""
    if sys.platform != "linux":
        return False
    import fcntl

    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)  # the usual signal would end this process
            fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_RDLCK)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False
