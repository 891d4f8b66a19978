"""Installs programs from conda-forge into a folder: `python -m deploy.conda FOLDER SPEC...`."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rattler import VirtualPackage, install, solve


def ensure(folder: Path, *specs: str) -> Path:
    """Returns the folder that holds the programs. A second call with the same specs does nothing."""
    receipt = folder / "installed.txt"
    if not receipt.exists() or receipt.read_text().splitlines() != list(specs):
        with ThreadPoolExecutor(1) as apart:  # the caller may have an event loop running
            apart.submit(asyncio.run, _install(folder, specs)).result()
        receipt.write_text("\n".join(specs))
    return folder / "bin"


async def _install(folder: Path, specs: tuple[str, ...]) -> None:
    records = await solve(["conda-forge"], specs, virtual_packages=VirtualPackage.detect())
    await install(records, target_prefix=folder.resolve(), show_progress=False)


if __name__ == "__main__":
    ensure(Path(sys.argv[1]), *sys.argv[2:])
