"""Reading the files that describe a picture from beside it: XMP, and Google Takeout's JSON."""

import json
from contextlib import suppress
from typing import Any

from fondly.metadata.facts import Facts, Place, known, place_at
from fondly.metadata.stamps import Stamp, from_unix
from fondly.metadata.xmp import parse_rdf, xmp_facts

MAX_SIDECAR_BYTES = 16 << 20  # darktable's history and Lightroom's masks reach a few megabytes


def read_sidecar(name: str, data: bytes) -> Facts:
    """Raises `ValueError` with the cause if it can't be read. An album's JSON holds no facts."""
    if len(data) > MAX_SIDECAR_BYTES:
        raise ValueError(f"it is over the limit of {MAX_SIDECAR_BYTES >> 20} MB")
    if name.lower().endswith(".xmp"):
        return xmp_facts(parse_rdf(data), "sidecar")
    try:
        record = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"it is not valid JSON ({error})") from None
    return Facts(dates=known({"takeout": _taken(record)}), place=_place(record))


def _taken(record: Any) -> Stamp | None:
    with suppress(LookupError, TypeError, ValueError, OverflowError):
        return from_unix(float(record["photoTakenTime"]["timestamp"]))
    return None


def _place(record: Any) -> Place | None:
    for field in ("geoData", "geoDataExif"):
        with suppress(LookupError, TypeError, ValueError, OverflowError):
            if place := place_at(float(record[field]["latitude"]), float(record[field]["longitude"])):
                return place
    return None
