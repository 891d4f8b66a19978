"""Adds generated passwords to files that Compose and Kustomize read: `python3 -m deploy.passwords FILE...`."""

import os
import secrets
import sys
from collections.abc import Mapping
from pathlib import Path

NAMES = ("NATS_PASSWORD", "NATS_SUBSCRIBER_PASSWORD", "MINIO_ROOT_PASSWORD", "POSTGRES_PASSWORD")


def write_private(file: Path, text: str) -> None:
    with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as opened:
        os.fchmod(opened.fileno(), 0o600)
        opened.write(text)


def ensure(file: Path) -> Mapping[str, str]:
    """Adds the passwords that the file lacks, and changes nothing else in it."""
    lines = file.read_text().splitlines() if file.exists() else []
    present = {line.partition("=")[0] for line in lines}
    # NATS would read a value that starts with a digit as a number.
    if missing := [f"{name}=p{secrets.token_hex(20)}" for name in NAMES if name not in present]:
        lines += missing
        write_private(file, "\n".join(lines) + "\n")
    return {name: value for name, _, value in (line.partition("=") for line in lines) if name in NAMES}


if __name__ == "__main__":
    for name in sys.argv[1:]:
        ensure(Path(name))
