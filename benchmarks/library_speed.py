"""Times the commands and the app's pages on a made-up library of 100,000 pictures and 300,000 faces."""

import argparse
import random
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path

import httpx
import psutil

from benchmarks import large_library, photo_speed
from benchmarks.commands import environment, fondly
from benchmarks.photo_speed import photos
from benchmarks.shared_data import BUILD, DATA, models_folder
from fondly.accounts import credentials
from fondly.faces.stage import DECODED
from fondly.media.photo import open_photo
from fondly.runners.worker import IDLE_SECONDS
from fondly.settings import Settings
from fondly.wiring import Ports

PORTRAIT = DATA / "faces" / "deepface" / "img1.jpg"
NEWEST_DAYS = 3


def prepared(pictures: int) -> Path:
    root = BUILD / f"large-{pictures}"
    if not (root / "ready").exists():
        shutil.rmtree(root, ignore_errors=True)
        ports = Ports(Settings(library=root / "library", models=models_folder()))
        with PORTRAIT.open("rb") as file:
            look = ports.finder.find(open_photo(file, DECODED)).embeddings[0]
        large_library.fill(ports, root / "pictures", pictures, look)
        ports.catalogue.engine.dispose()
        (root / "ready").touch()
    return root


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


@contextmanager
def serving(library: Path) -> Iterator[tuple[httpx.Client, psutil.Process]]:
    with Ports(Settings(library=library)).catalogue.write() as db:
        token = credentials.issue(db, "token", "admin")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "fondly", "serve", "--port", str(port)]
    server = psutil.Popen(
        command, env=environment(library, FONDLY_SETTLE_SECONDS="0"), stderr=subprocess.DEVNULL
    )
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", headers={"Authorization": f"Bearer {token}"})
    try:
        for _ in range(300):
            with suppress(httpx.TransportError):
                client.get("/readyz")
                break
            time.sleep(0.1)
        yield client, server
    finally:
        server.terminate()
        server.wait()


def upload_to_page(client: httpx.Client, photo: Path) -> None:
    batch = client.post("/api/uploads", params={"name": photo.name}, content=photo.read_bytes()).json()[
        "batch"
    ]
    while not (state := client.get(f"/api/uploads/{batch}").json())["finished"]:
        time.sleep(0.05)
    client.get(f"/day/{state['files'][0]['date']}").raise_for_status()


def time_the_app(library: Path, days: int, new_photos: list[Path]) -> None:
    rng = random.Random(0)
    with serving(library) as (client, server):
        dates = [large_library.LAST_DAY - timedelta(days=rng.randrange(days)) for _ in range(60 * bool(days))]
        people = [person["id"] for person in client.get("/api/people").json() if not person["hidden"]]
        pages = {
            "day": [f"/day/{day:%Y-%m-%d}" for day in dates],
            "month": [f"/calendar/{day.year}/{day.month}" for day in dates],
            "person": [f"/people/{person}" for person in people * 10],
            "home": ["/"] * 20,
        }
        for name, paths in pages.items() if days else ():
            times = [seconds(lambda path: client.get(path).raise_for_status(), path) for path in paths]
            print(f"{name} page, p95: {1000 * statistics.quantiles(times, n=20)[-1]:.0f} ms", flush=True)
        warm = [seconds(upload_to_page, client, photo) for photo in new_photos][3:]
        print(
            f"upload to page, median, {'large' if days else 'empty'} library: {statistics.median(warm):.2f} s"
        )
        if days:
            time.sleep(IDLE_SECONDS + 5)
            memory = sum(process.memory_info().rss for process in (server, *server.children()))
            print(f"serve at rest: {memory / 1e6:.0f} MB", flush=True)


def time_the_newest_days(library: Path, backlog: Path) -> None:
    """A first import of 12-MP photos whose file times are the newest, and of the library's files behind them."""
    env, start = environment(library), time.perf_counter()
    newest = f"{photo_speed.START + timedelta(days=500 // photo_speed.A_DAY - NEWEST_DAYS):%Y-%m-%d}.."
    command = [sys.executable, "-m", "fondly", "import", photos(500), backlog]
    with subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL) as importing:
        done = 0
        while done < NEWEST_DAYS * photo_speed.A_DAY and importing.poll() is None:
            time.sleep(2)
            done = sum(record["status"] == "done" for record in fondly(env, "media", newest, "--json"))
        print(f"newest {NEWEST_DAYS} days of a first import: {time.perf_counter() - start:.0f} s", flush=True)
        importing.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=int, default=100_000)
    pictures = parser.parse_args().pictures
    root, new_photos = prepared(pictures), sorted(photos(12).iterdir())
    with tempfile.TemporaryDirectory() as scratch:
        library = shutil.copytree(root / "library", Path(scratch, "library"))
        env = environment(library)
        for arguments in (["--help"], ["diary", f"{large_library.LAST_DAY:%Y-%m-%d}"]):
            print(
                *arguments, f"{statistics.median(seconds(fondly, env, *arguments) for _ in range(5)):.2f} s"
            )
        print(f"unchanged rescan: {seconds(fondly, env, 'import', root / 'pictures'):.1f} s", flush=True)
        time_the_app(Path(scratch, "empty"), 0, new_photos)
        time_the_app(library, pictures // large_library.A_DAY, new_photos)
        print(f"new member: {seconds(fondly, env, 'people', 'add', 'New', PORTRAIT):.1f} s")
        time_the_newest_days(Path(scratch, "first"), root / "pictures")
        print(f"catalogue: {(library / 'catalogue.db').stat().st_size / pictures / 1000:.1f} kB a picture")


if __name__ == "__main__":
    main()
