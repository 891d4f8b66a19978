"""The errors that Fondly tells apart. Anything else that a stage raises is transient and is tried again."""

from typing import Literal

# Stable outcome codes: subscribers and scripts may rely on them.
Code = Literal[
    "empty", "unreadable", "unsupported", "damaged", "too_large", "crashed", "timed_out", "gave_up"
]


class FondlyError(Exception):
    """Something the user can put right. The message says what, and is shown without a traceback."""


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
