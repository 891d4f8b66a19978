"""Which files belong together, going by their names: sidecars, edits, Live Photo halves and chapters."""

import re
import unicodedata
from datetime import datetime
from pathlib import PurePosixPath

from fondly.intake.kinds import KINDS
from fondly.keys import short_hash
from fondly.metadata.names import date_in_name

TAKEOUT_CLIP = 46  # characters that Takeout keeps of a sidecar's name
FAMILY_PREFIX = 40  # characters of a name that survive that clipping, with room for an extension
TAKEOUT_SUFFIX = ".supplemental-metadata"

EXTENSIONS = re.compile(rf"\.({'|'.join(KINDS)})(\.|\(\d+\)|$).*", re.DOTALL)
COUNTER = re.compile(r"\(\d+\)$")
# Takeout marks an edit in the account's language, Lightroom with -Edit, and Apple with an E.
EDITED = re.compile(
    r"[-_ ](edited|edit|effects|bearbeitet|modifié|editado|editat|modificato|bewerkt|edytowane|redigerad|redigert"
    r"|redigeret|muokattu|upraveno|измененный|編集済み|수정됨|已修改)(?=(\(\d+\))?(\.|$))|(?<=^img_)e(?=\d{4})"
)
PIXEL_PART = re.compile(r"(?<=^pxl_\d{8}_\d{9})\.raw-0\d.*")
GOPRO = re.compile(r"g(?:opr|[hxp](\d\d))(\d{4})$")
# The parts of one Takeout arrive as numbered zips or folders, and a sidecar may be in another part.
TAKEOUT_PARTS = re.compile(r"(?:(?<=/)takeout[^/]*/)+", re.IGNORECASE)


def folded(path: str) -> str:
    """The last part of a path, in one spelling: macOS decomposes accents, and cameras shout."""
    return unicodedata.normalize("NFC", path.rpartition("/")[2]).lower()


def family(path: str, scope: str = "") -> str:
    """A key that a file shares with all its possible sidecars and companions."""
    folder = TAKEOUT_PARTS.sub("takeout/", "/" + path[: path.rfind("/") + 1])
    stem = COUNTER.sub("", shot(path))
    if gopro := GOPRO.match(stem):
        stem = f"gopro{gopro[2]}"
    return short_hash(f"{scope}:{folder}{stem[:FAMILY_PREFIX]}")


def shot(path: str) -> str:
    """What the names of one shot's files have in common."""
    return PIXEL_PART.sub("", EDITED.sub("", EXTENSIONS.sub("", folded(path))))


def is_edit(path: str) -> bool:
    return bool(EDITED.search(folded(path)))


def chapter(path: str) -> int | None:
    """Its place in a recording that a GoPro split into files."""
    gopro = GOPRO.match(shot(path))
    return int(gopro[1] or 0) if gopro else None


def recency(path: str, modified_ns: int) -> float:
    """A guess at when it was taken, in Unix seconds, so that the newest files are read first."""
    named = date_in_name(path.rpartition("/")[2])
    return (named.wall - datetime(1970, 1, 1)).total_seconds() if named else modified_ns / 1e9


def describes(sidecar_path: str, path: str) -> bool:
    sidecar, _, form = folded(sidecar_path).rpartition(".")
    name = folded(path)
    if form == "xmp":
        return sidecar in (name, PurePosixPath(name).stem)
    return any(_takeout_describes(sidecar, spelling) for spelling in (name, EDITED.sub("", name)))


def _takeout_describes(sidecar: str, name: str) -> bool:
    """`a(1).jpg` is described by `a.jpg(1).json`, and a long name by as much of it as fits."""
    stem, dot, extension = name.rpartition(".")
    readings = [(sidecar, stem)]
    if (counter := COUNTER.search(stem)) and sidecar.endswith(counter[0]):
        readings.append((sidecar.removesuffix(counter[0]), stem.removesuffix(counter[0])))
    for body, title in readings:
        whole = title + dot + extension
        long_enough = len(body) >= len(whole) or len(body.encode()) >= TAKEOUT_CLIP
        if body == title or (long_enough and (whole + TAKEOUT_SUFFIX).startswith(body)):
            return True
    return False
