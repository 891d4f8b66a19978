"""Putting EXIF and XMP into a HEIC or AVIF file, which Exiv2 can only read (ISO/IEC 23008-12).

The file is laid out again from its items, so whatever no item points at, such as a motion photo's video or
the old tags, is left behind.
"""

import io
import struct
from collections.abc import Iterator

EXIF, XMP = b"Exif\0", b"mime\0application/rdf+xml\0"  # an item's type, its empty name, its content type
IN_FILE = 0  # the construction method of an item whose extents are offsets into the file
FULL = 4  # bytes of version and flags that start a full box

Extents = list[tuple[int, int]]


def with_tags(data: bytes, exif: bytes, xmp: bytes) -> bytes:
    """`exif` starts at its TIFF header. Raises `ValueError`, `LookupError` or `struct.error` if it can't."""
    top = dict(_boxes(data))
    if b"moov" in top:
        raise ValueError("an image sequence")
    named = dict(_boxes(top[b"meta"][FULL:]))
    primary, places = int.from_bytes(named[b"pitm"][FULL:]), _locations(named[b"iloc"])
    contents = {
        item: b"".join(data[start : start + length] for start, length in extents)
        for item, (method, extents) in places.items()
        if method == IN_FILE
    }
    listed = _boxes(named[b"iinf"][FULL + (4 if named[b"iinf"][0] else 2) :])
    infos = {int.from_bytes(info[FULL : FULL + 2]): info for _, info in listed}
    references = named.get(b"iref", bytes(FULL))
    if references[0] or any(info[0] != 2 for info in infos.values()):
        raise ValueError("item numbers of 32 bits")
    describing = {
        int.from_bytes(body[:2]): _ids(body[4:])
        for kind, body in _boxes(references[FULL:])
        if kind == b"cdsc"
    }
    groups = [int.from_bytes(body[FULL : FULL + 4]) for _, body in _boxes(named.get(b"grpl", b""))]
    for kind, content in ((EXIF, exif and b"\0\0\0\6Exif\0\0" + exif), (XMP, xmp)):
        same_kind = [item for item, info in infos.items() if info[8:12] == kind[:4] and kind[5:-1] in info]
        # A depth or gain map has XMP of its own, which says how to read it.
        own = [item for item in same_kind if kind == EXIF or primary in describing.get(item, [primary])]
        if content and not any(primary in describing.get(item, []) for item in own):
            own.append(item := max(*infos, *groups, 0) + 1)
            references += _box(b"cdsc", struct.pack(">HHH", item, 1, primary))
        for item in own:
            infos[item], contents[item] = struct.pack(">BxxxHH", 2, item, 0) + kind, content
            if places.get(item, (IN_FILE,))[0] != IN_FILE:
                raise ValueError("tags inside the header")
    listing = struct.pack(">IH", 0, len(infos)) + b"".join(_box(b"infe", info) for info in infos.values())

    def header(start: int) -> bytes:
        changed = named | {
            b"iinf": listing,
            b"iref": references,
            b"iloc": _location_table(places, contents, start),
        }
        boxes = b"".join(_box(kind, body) for kind, body in changed.items() if kind not in (b"xml ", b"uuid"))
        return _box(b"ftyp", top[b"ftyp"]) + _box(b"meta", bytes(FULL) + boxes)

    return header(len(header(0)) + 8) + _box(b"mdat", b"".join(contents.values()))


def _box(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I4s", len(body) + 8, kind) + body


def _boxes(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    position = 0
    while position + 8 <= len(data):
        size, kind = struct.unpack_from(">I4s", data, position)
        body = position + 8
        if size == 1:
            (size,), body = struct.unpack_from(">Q", data, body), body + 8
        end = position + size if size else len(data)
        if end < body:
            return
        yield kind, data[body:end]
        position = end


def _ids(packed: bytes) -> list[int]:
    return [item for (item,) in struct.iter_unpack(">H", packed)]


def _locations(table: bytes) -> dict[int, tuple[int, Extents]]:
    """By item, its construction method and extents."""
    stream, version = io.BytesIO(table[FULL + 2 :]), table[0]
    offset_size, length_size = divmod(table[FULL], 16)
    base_size, index_size = divmod(table[FULL + 1], 16)

    def number(size: int) -> int:
        if len(raw := stream.read(size)) < size:
            raise ValueError("the table of items is cut short")
        return int.from_bytes(raw)

    places = {}
    for _ in range(number(4 if version == 2 else 2)):
        item, method, _ = number(4 if version == 2 else 2), number(2 if version else 0), number(2)
        base, extents = number(base_size), []
        for _ in range(number(2)):
            number(index_size if version else 0)
            extents.append((base + number(offset_size), number(length_size)))
        if not all(length for _, length in extents):
            raise ValueError("an item of unstated length")
        places[item] = (method, extents)
    return places


def _location_table(places: dict[int, tuple[int, Extents]], contents: dict[int, bytes], start: int) -> bytes:
    places = dict(places)
    for item, content in contents.items():
        places[item] = (IN_FILE, [(start, len(content))] if content else [])
        start += len(content)
    rows = (
        struct.pack(">HHHH", item, method, 0, len(extents))
        + b"".join(struct.pack(">II", *one) for one in extents)
        for item, (method, extents) in sorted(places.items())
    )
    return struct.pack(">BxxxBxH", 1, 0x44, len(places)) + b"".join(rows)
