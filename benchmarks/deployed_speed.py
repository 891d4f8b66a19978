"""Times `fondly import` of the same 12-MP photos embedded, and then through NATS, MinIO and PostgreSQL."""

import argparse
import resource
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.commands import environment, fondly
from benchmarks.photo_speed import photos
from deploy.stack import Stack


def processor_seconds(stack: Stack | None) -> Counter[str]:
    """So far, by part. The command's include its workers'."""
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    parts = stack.daemons | stack.services if stack else {}
    used = {name: sum(sum(p.cpu_times()[:4]) for p in part.family()) for name, part in parts.items()}
    return Counter(used | {"command": ended.ru_utime + ended.ru_stime})


def time_import(
    label: str, env: dict[str, str], folder: Path, count: int, stack: Stack | None = None
) -> float:
    before, start = processor_seconds(stack), time.perf_counter()
    (counts,) = fondly(env, "import", folder, "--json")
    seconds, used = time.perf_counter() - start, processor_seconds(stack) - before
    if counts["imported"] != count:
        raise SystemExit(f"Not every photo was imported: {counts}")
    parts = ", ".join(f"{name} {value:.1f}" for name, value in used.most_common())
    print(f"{label:10}{seconds:7.1f} s; processor {used.total():.1f} s ({parts})", flush=True)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=500)
    count = parser.parse_args().photos
    folder = photos(count)
    with tempfile.TemporaryDirectory() as scratch:
        env = environment(Path(scratch, "library"))
        fondly(env, "doctor")  # readies the models
        embedded = time_import("embedded", env, folder, count)
        stack = Stack(Path(scratch, "stack"), {"FONDLY_MODELS": env["FONDLY_MODELS"]})
        try:
            stack.up()
            deployed = time_import("deployed", env | stack.settings, folder, count, stack)
        finally:
            stack.kill()
    print(f"{count} photos: the deployed stack runs at {embedded / deployed:.0%} of the embedded rate")


if __name__ == "__main__":
    main()
