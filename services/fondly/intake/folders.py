"""Adding files, folders and archives from this machine's disks."""

import itertools
import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from fondly.catalogue.database import Catalogue
from fondly.errors import FondlyError
from fondly.intake import presence
from fondly.intake.families import family
from fondly.intake.kinds import kind_of
from fondly.intake.records import Intake, Tally, displayable
from fondly.intake.scanning import Scan
from fondly.intake.walking import Found, Walk, look_at
from fondly.ports.store import Store
from fondly.settings import Settings

__all__ = ["Tally", "add_paths"]

FILES_PER_LOOKUP = 200
LONGEST_WAIT_SECONDS = 600  # for files that are still being written
LOOK_AGAIN_SECONDS = 0.2


def add_paths(
    paths: Iterable[Path],
    *,
    catalogue: Catalogue,
    store: Store,
    settings: Settings,
    batch: str,
    exclude: Sequence[str] = (),
    private_to: str | None = None,
    progress: Callable[[int], None] | None = None,
    unattended: bool = False,
) -> Tally:
    """Owes the ingest of each new or changed file. `progress` is told how many files have been looked at.

    An `unattended` scan follows no links, and leaves unfinished files to the next one.
    """
    given = list(dict.fromkeys(_resolved(Path(path)) for path in paths))
    folders = [path for path in given if path.is_dir()]
    count = itertools.count(1)
    intake = Intake(catalogue, store, settings.timezone, batch)
    scan = Scan(
        intake,
        settings,
        private_to,
        lambda: progress(next(count)) if progress else None,
        unattended=unattended,
    )
    walk = Walk(scan.tally, settings.library, exclude, follow_links=not unattended)
    singles = [path for path in given if not any(map(path.is_relative_to, folders))]
    _add(scan, itertools.chain(_with_sidecars(singles, scan.tally), *map(walk.files, folders)))

    started = time.monotonic()
    while not unattended and time.monotonic() - started < _patience(scan.unfinished, settings):
        time.sleep(LOOK_AGAIN_SECONDS)
        waiting, scan.unfinished = scan.unfinished, []
        _add(scan, filter(None, map(look_at, waiting)))
    scan.tally.unfinished = [displayable(path) for path in scan.unfinished]
    scan.tally.missing = sum(presence.note_missing(catalogue, folder, scan.seen) for folder in folders)
    return scan.tally


def _patience(unfinished: Sequence[str], settings: Settings) -> float:
    """A JSON file that keeps changing is some program's state, and no sidecar."""
    if all(path.lower().endswith(".json") for path in unfinished):
        return settings.settle_seconds + 1 if unfinished else 0
    return LONGEST_WAIT_SECONDS


def _resolved(path: Path) -> Path:
    """A file that is a link keeps its own name, which may hold its date."""
    try:
        path.stat()
    except OSError as error:
        raise FondlyError(f"{displayable(str(path))} can't be opened: {error.strerror}.") from None
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def _add(scan: Scan, files: Iterable[Found]) -> None:
    remaining = iter(files)
    while some := list(itertools.islice(remaining, FILES_PER_LOOKUP)):
        scan.add(some)


def _with_sidecars(files: Sequence[Path], tally: Tally) -> Iterator[Found]:
    """Files named one by one. One with no extension is tried too, since someone asked for it."""
    for folder, grouped in itertools.groupby(sorted(files), key=lambda file: file.parent):
        named = [file.name for file in grouped]
        wanted = [name for name in named if kind_of(name) not in ("clutter", "other") or "." not in name]
        beside = os.listdir(folder) if os.access(folder, os.R_OK) else []  # noqa: PTH208
        kin = {family(displayable(name)) for name in wanted}
        sidecars = [
            name for name in beside if kind_of(name) == "sidecar" and family(displayable(name)) in kin
        ]
        found = [look_at(str(folder / name)) for name in dict.fromkeys((*sidecars, *wanted))]
        tally.skipped += len(named) - len(wanted) + found.count(None)
        yield from filter(None, found)
