"""Fetching one model file from the Hugging Face hub: once, whole, and never with a long wait."""

import hashlib
import time
from contextlib import suppress
from pathlib import Path

from fondly.errors import FondlyError
from fondly.files import atomic_write

PATIENCE = 5.0  # seconds without a byte from the hub before we go on without it
RETRY_AFTER = 24 * 3600  # seconds for which a failure is remembered, so that no run or worker waits again
LARGEST = 2 << 30  # bytes, which is also the most that one ONNX file can hold


class Unavailable(FondlyError):
    """The hub did not give the file."""


def fetch(
    repository: str,
    filename: str,
    to: Path,
    *,
    sha256: str | None = None,
    revision: str = "main",
    byte_range: tuple[int, int] | None = None,
    retry_after: float = RETRY_AFTER,
) -> Path:
    """Returns `to`, having downloaded it if it is not there. Raises `Unavailable`.

    With `byte_range` (start, stop) only that part is fetched, and `sha256` is of that part.
    """
    if to.exists():
        return to
    failure = to.with_name(f".{to.name}.unavailable")
    with suppress(OSError):
        if time.time() - failure.stat().st_mtime < retry_after:
            raise Unavailable(f"{failure.read_text()} Delete {failure} to try again now.")

    import httpx
    from huggingface_hub import constants, hf_hub_url
    from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

    problem = f"{filename} can't be downloaded from the hub repository {repository}"
    if constants.HF_HUB_OFFLINE:
        raise Unavailable(f"{problem}: HF_HUB_OFFLINE is set.")
    headers = build_hf_headers()
    if byte_range:
        headers["Range"] = f"bytes={byte_range[0]}-{byte_range[1] - 1}"
    try:
        _download(hf_hub_url(repository, filename, revision=revision), headers, to, sha256)
    except (httpx.HTTPError, OSError, ValueError) as error:
        message = f"{problem}: {str(error).rstrip('.') or type(error).__name__}."
        with suppress(OSError):
            failure.write_text(message)
        raise Unavailable(message) from None
    return to


def _download(url: str, headers: dict[str, str], to: Path, sha256: str | None) -> None:
    import httpx

    digest = hashlib.sha256()
    with (
        atomic_write(to) as file,
        httpx.stream("GET", url, headers=headers, timeout=PATIENCE, follow_redirects=True) as response,
    ):
        if response.status_code != (206 if "Range" in headers else 200):
            raise ValueError(f"the hub answered {response.status_code}")
        for chunk in response.iter_bytes():
            digest.update(chunk)
            file.write(chunk)
            if file.tell() > LARGEST:
                raise ValueError("it is larger than 2 GB")
        if sha256 and digest.hexdigest() != sha256:
            raise ValueError("its checksum is not the expected one")
