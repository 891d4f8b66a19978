"""Passwords, hashed with Argon2id."""

import threading
import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from fondly.errors import FondlyError

SHORTEST, LONGEST = 8, 256  # characters

_hasher = PasswordHasher()
_turn = threading.Semaphore(2)  # each hash takes 64 MB, so a rush of sign-ins has to queue


def hash_password(password: str) -> str:
    if not SHORTEST <= len(password) <= LONGEST:
        raise FondlyError(f"A password needs {SHORTEST} to {LONGEST} characters.")
    with _turn:
        return _hasher.hash(_same_on_any_keyboard(password))


def matches(password_hash: str | None, password: str) -> bool:
    """Takes as long with no hash, so that timing doesn't tell which names exist."""
    password = _same_on_any_keyboard(password)
    with _turn:
        if password_hash is None:
            _hasher.hash(password)
            return False
        try:
            return _hasher.verify(password_hash, password)
        except VerificationError:
            return False


def _same_on_any_keyboard(password: str) -> str:
    return unicodedata.normalize("NFKC", password)
