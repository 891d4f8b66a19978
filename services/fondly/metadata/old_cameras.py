"""The clocks of cameras from before EXIF. Both count the wall clock in Unix seconds."""

import re
import struct
from contextlib import suppress

from fondly.metadata.stamps import Stamp, from_unix

HEADER_BYTES = 1 << 16
OLYMPUS_TIME = re.compile(rb"\sTimeDate=(\d{9,10})\s")
CANON_CIFF = re.compile(rb"\xff\xe0(..)II\x1a\0\0\0HEAPJPGM.{12}", re.DOTALL)
CIFF_TIME = 0x180E


def old_camera_time(data: bytes) -> Stamp | None:
    seconds = 0
    if olympus := OLYMPUS_TIME.search(data, 0, HEADER_BYTES):
        seconds = int(olympus[1])
    elif ciff := CANON_CIFF.search(data, 0, HEADER_BYTES):
        heap = data[ciff.end() : ciff.start(1) + int.from_bytes(ciff[1])]
        with suppress(struct.error):
            seconds = _ciff_time(heap)
    stamp = from_unix(seconds)
    return stamp and stamp._replace(universal=False)


def _ciff_time(heap: bytes) -> int:
    """A heap ends with the offset of its table of tags, sizes and offsets."""
    (table,) = struct.unpack("<I", heap[-4:])
    (count,) = struct.unpack_from("<H", heap, table)
    rows = struct.iter_unpack("<HII", heap[table + 2 : table + 2 + 10 * count])
    return next((struct.unpack_from("<I", heap, at)[0] for tag, _, at in rows if tag == CIFF_TIME), 0)
