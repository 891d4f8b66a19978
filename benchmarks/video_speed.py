"""Times `fondly highlights` and PySceneDetect in turn on the same files, whole process, on a quiet machine.

.tools/full/bin/python -m benchmarks.video_speed [--long] [--hevc] [--memory] [--katna PYTHON]
"""

import argparse
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.shared_data import models_folder

KATNA = Path(__file__).with_name("katna_peer.py")


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    stills: int

    def __str__(self) -> str:
        return f"{self.seconds:6.1f} s, {self.cpu_seconds:6.1f} s CPU, {self.megabytes:4.0f} MB, {self.stills} stills"


def timed(*command: str | Path) -> Run:
    """The command runs in an empty folder, with no library."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as log:
        settings = {"FONDLY_MODELS": str(models_folder()), "FONDLY_LIBRARY": f"{folder}/library"}
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=os.environ | settings, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            log.seek(0)
            raise SystemExit(log.read().decode())
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
        return Run(
            seconds, usage.ru_utime + usage.ru_stime, megabytes, len(list(Path(folder).rglob("*.jp*g")))
        )


def ours(video: Path) -> Run:
    return timed(sys.executable, "-m", "fondly", "highlights", video, "--out", ".")


def theirs(video: Path) -> Run:
    return timed(sys.executable, "-m", "scenedetect", "-q", "-i", video, "detect-adaptive", "save-images")


def katna(python: Path, video: Path) -> Run:
    return timed(python.absolute(), KATNA, "6", video)


def _make(kind: str, minutes: int) -> Path:
    from benchmarks import camera_files

    return camera_files.camera_file(getattr(camera_files, kind), minutes)


def file_of(kind: str, minutes: int) -> Path:
    """Made in another process: a child's peak memory starts from its parent's."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(_make, (kind, minutes))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--long", action="store_true", help="also 20 minutes of 1080p60 (2.3 GB of disk)")
    parser.add_argument("--hevc", action="store_true", help="also 1 minute of 4K HEVC")
    parser.add_argument(
        "--memory", action="store_true", help="also ours alone on 200 minutes (23 GB of disk)"
    )
    parser.add_argument("--ours-only", action="store_true", help="leave PySceneDetect out")
    parser.add_argument("--katna", type=Path, metavar="PYTHON", help="also Katna, on the 1-minute file")
    options = parser.parse_args()
    ours(file_of("FULL_HD", 1))  # models are downloaded and converted once, before any timing
    cases = [("FULL_HD", 1, 3), *[("FULL_HD", 20, 8)] * options.long, *[("ULTRA_HD", 1, 8)] * options.hevc]
    for kind, minutes, target in [*cases, *[("FULL_HD", 200, None)] * options.memory]:
        video = file_of(kind, minutes)
        print(f"{video.stem}\n  Fondly        {(our_run := ours(video))}", flush=True)
        if target and not options.ours_only:
            print(f"  PySceneDetect {(their_run := theirs(video))}")
            print(f"  {their_run.seconds / our_run.seconds:.1f}x as fast (target {target}x)", flush=True)
        if options.katna and (kind, minutes) == ("FULL_HD", 1):
            print(f"  Katna         {(their_run := katna(options.katna, video))}")
            print(f"  {their_run.seconds / our_run.seconds:.0f}x as fast (target 20x)", flush=True)
        if minutes > 1:
            video.unlink()


if __name__ == "__main__":
    main()
