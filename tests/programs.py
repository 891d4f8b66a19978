"""Installs the programs that the tests call: from Debian as root, and otherwise into the checkout."""

import os
import shutil
import subprocess
import sys

from deploy.programs import from_conda
from tests.browser import find_chromium

DEBIAN = {"chromium": "chromium", "exiftool": "libimage-exiftool-perl", "pdftotext": "poppler-utils"}


def main():
    missing = [
        program
        for program in DEBIAN
        if not (find_chromium() if program == "chromium" else shutil.which(program))
    ]
    if missing and os.geteuid() == 0 and shutil.which("apt-get"):
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        packages = [DEBIAN[program] for program in missing]
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(
            ["apt-get", "install", "-qq", "--no-install-recommends", *packages], env=quiet, check=True
        )
        return
    if "chromium" in missing:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    if set(missing) - {"chromium"}:
        from_conda("test-programs", "exiftool", "poppler")  # the Makefile puts these on PATH


if __name__ == "__main__":
    main()
