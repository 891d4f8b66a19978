"""The boxes of a HEIC or AVIF file (ISO/IEC 23008-12). Damage raises one of `MALFORMED`."""

import io
import struct
from collections.abc import Iterator

MALFORMED = (ValueError, LookupError, struct.error)
IN_FILE = 0  # the construction method of an item whose extents are offsets into the file
FULL = 4  # bytes of version and flags that start a full box

Extents = list[tuple[int, int]]


def boxes_in(data: bytes) -> Iterator[tuple[bytes, bytes]]:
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


def meta_of(data: bytes) -> dict[bytes, bytes]:
    return dict(boxes_in(next((body for kind, body in boxes_in(data) if kind == b"meta"), b"")[FULL:]))


def primary_of(meta: dict[bytes, bytes]) -> int:
    return int.from_bytes(meta[b"pitm"][FULL:])


def linked(references: bytes, kind: bytes) -> dict[int, list[int]]:
    """From an `iref` box with numbers of 16 bits: the items that each item points at."""
    links = (body for name, body in boxes_in(references[FULL:]) if name == kind)
    return {
        int.from_bytes(body[:2]): [item for (item,) in struct.iter_unpack(">H", body[4:])] for body in links
    }


def item_properties(listing: bytes) -> dict[int, dict[bytes, bytes]]:
    """From an `iprp` box: each item's properties in order. A colour property goes by its kind, as `nclx`."""
    parts = dict(boxes_in(listing))
    shared = [(body[:4] if kind == b"colr" else kind, body) for kind, body in boxes_in(parts[b"ipco"])]
    table = parts[b"ipma"]
    stream, id_size, index_size = io.BytesIO(table[FULL + 4 :]), 4 if table[0] else 2, 1 + (table[3] & 1)
    properties = {}
    while item := stream.read(id_size):
        marked = [int.from_bytes(stream.read(index_size)) for _ in range(stream.read(1)[0])]
        indexes = (index % (1 << 8 * index_size - 1) for index in marked)  # the top bit says "essential"
        properties[int.from_bytes(item)] = dict(shared[index - 1] for index in indexes if index)
    return properties


def item_places(table: bytes) -> dict[int, tuple[int, Extents]]:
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
