"""The errors that Fondly tells apart. Anything else that a stage raises is transient and is tried again."""

import errno
from typing import Literal

# Stable outcome codes: subscribers and scripts may rely on them.
Code = Literal[
    "empty", "unreadable", "unsupported", "damaged", "too_large", "crashed", "timed_out", "gave_up"
]

STORAGE_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EFBIG)
STORAGE_SQLITE_ERRORS = ("SQLITE_FULL", "SQLITE_READONLY", "SQLITE_IOERR", "SQLITE_CANTOPEN")


class FondlyError(Exception):
    """Something the user can put right. The message says what, and is shown without a traceback."""


class Outage(FondlyError):
    """A server or the disk is not available. The same request may work later."""


class BadFile(FondlyError):
    """A permanent failure of one file. The message becomes that file's visible reason."""

    def __init__(self, code: Code, reason: str) -> None:
        super().__init__(code, reason)
        self.code: Code = code
        self.reason = reason

    def __str__(self) -> str:
        return self.reason


class MissingObject(Exception):
    """The store holds nothing under this key."""


def as_fondly_error(error: BaseException) -> FondlyError | None:
    """Names the cause, if it is one that the user can put right."""
    if isinstance(error, FondlyError):
        return error
    cause = getattr(error, "orig", error)  # SQLAlchemy wraps the driver's error
    in_sqlite = getattr(cause, "sqlite_errorname", "").startswith(STORAGE_SQLITE_ERRORS)
    if in_sqlite or getattr(cause, "errno", None) in STORAGE_ERRNOS:
        what = getattr(cause, "strerror", cause)
        advice = "Free some space or make it writable, then run this again. Nothing is lost."
        return Outage(f"The disk or the library can't be written to ({what}). {advice}")
    if type(cause).__module__.startswith("psycopg"):
        kinds = {kind.__name__ for kind in type(cause).__mro__}
        if "UndefinedTable" in kinds:
            return FondlyError("The catalogue has no tables yet. Run `fondly migrate`.")
        if "OperationalError" in kinds or getattr(error, "connection_invalidated", False):
            return Outage("The catalogue doesn't answer. Check FONDLY_DATABASE_URL and its server.")
    return None
