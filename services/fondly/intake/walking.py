"""Listing the files under a folder, without opening any."""

import fnmatch
import os
import re
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from fondly.intake.kinds import EXPORT_MARKER, is_clutter_folder, kind_of
from fondly.intake.records import Tally

LIBRARY_FILES = {"catalogue.db", "store"}  # what any Fondly library holds
# The rest of an Apple library is thumbnails, previews and databases.
APPLE_LIBRARIES = (".photoslibrary", ".photolibrary", ".aplibrary")
APPLE_ORIGINALS = ("originals", "Masters")


class Found(NamedTuple):
    path: str  # plain text, since `Path` would take most of a rescan's time
    status: os.stat_result | OSError


class Walk:
    """Counts what it leaves out. Without `follow_links`, it never leaves the folder."""

    def __init__(self, tally: Tally, library: Path, exclude: Sequence[str], *, follow_links: bool) -> None:
        self._tally, self._library, self._follow_links = tally, library, follow_links
        patterns = (fnmatch.translate("*/" + pattern.removeprefix("**/").strip("/")) for pattern in exclude)
        self._excluded = re.compile("|".join(patterns) or "(?!)", re.IGNORECASE)
        self._visited: set[str] = set()

    def files(self, root: Path) -> Iterator[Found]:
        """`root` has no links in it. Later names come first, which in most collections is newest first."""
        waiting = [(str(root), "")]
        while waiting:
            folder, relative = waiting.pop()
            try:
                entries = self._list(folder)
            except OSError as error:
                yield Found(folder, error)
                continue
            files = []
            for entry in entries:
                inner = f"{relative}/{entry.name}"
                if self._excluded.match(inner) or (entry.is_symlink() and not self._follows(entry, root)):
                    self._tally.skipped += 1
                elif entry.is_dir() and not is_clutter_folder(entry.name):
                    waiting.append((os.path.realpath(entry) if entry.is_symlink() else entry.path, inner))
                elif kind_of(entry.name) not in ("clutter", "other") and (found := look_at(entry.path)):
                    files.append(found)
                else:
                    self._tally.skipped += 1
            files.sort(key=lambda file: file.path.lower().endswith(("json", "xmp")))
            yield from reversed(files)  # sidecars first, so that no picture is ingested twice

    def _list(self, folder: str) -> list[os.DirEntry[str]]:
        if folder in self._visited:
            return []
        self._visited.add(folder)
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
        names = {entry.name for entry in entries}
        is_ours = EXPORT_MARKER in names or (names >= LIBRARY_FILES)
        if is_ours or Path(folder).is_relative_to(self._library / "store"):
            self._tally.skipped += 1
            return []
        if folder.endswith(APPLE_LIBRARIES):
            entries = [entry for entry in entries if entry.name in APPLE_ORIGINALS]
            self._tally.skipped += len(names) - len(entries)
        return entries

    def _follows(self, link: os.DirEntry[str], root: Path) -> bool:
        """A link within the folder adds nothing, and one to a folder above it would bring in all the rest."""
        target = Path(os.path.realpath(link))
        loops = target.is_relative_to(root) or root.is_relative_to(target)
        outside = not loops and not target.is_relative_to(self._library)
        return self._follow_links and outside and os.path.exists(link)  # noqa: PTH110 (it never raises)


def look_at(path: str) -> Found | None:
    """None for what has gone, and for a pipe or a device, which would block a reader."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except FileNotFoundError:
        return None
    except OSError as error:
        return Found(path, error)
    return Found(path, status) if stat.S_ISREG(status.st_mode) else None
