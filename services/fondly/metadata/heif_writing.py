"""Putting EXIF and XMP into a HEIC or AVIF file, which Exiv2 can only read (ISO/IEC 23008-12).

The file is laid out again from its items, so whatever no item points at, such as a motion photo's video or
the old tags, is left behind.
"""

import struct

from fondly.media.photo_boxes import (
    FULL,
    IN_FILE,
    Extents,
    boxes_in,
    item_places,
    linked,
    meta_of,
    primary_of,
)

EXIF, XMP = b"Exif\0", b"mime\0application/rdf+xml\0"  # an item's type, its empty name, its content type


def with_tags(data: bytes, exif: bytes, xmp: bytes) -> bytes:
    """`exif` starts at its TIFF header. Raises `ValueError`, `LookupError` or `struct.error` if it can't."""
    top = dict(boxes_in(data))
    if b"moov" in top:
        raise ValueError("an image sequence")
    named = meta_of(data)
    primary, places = primary_of(named), item_places(named[b"iloc"])
    contents = {
        item: b"".join(data[start : start + length] for start, length in extents)
        for item, (method, extents) in places.items()
        if method == IN_FILE
    }
    listed = boxes_in(named[b"iinf"][FULL + (4 if named[b"iinf"][0] else 2) :])
    infos = {int.from_bytes(info[FULL : FULL + 2]): info for _, info in listed}
    references = named.get(b"iref", bytes(FULL))
    if references[0] or any(info[0] != 2 for info in infos.values()):
        raise ValueError("item numbers of 32 bits")
    describing = linked(references, b"cdsc")
    groups = [int.from_bytes(body[FULL : FULL + 4]) for _, body in boxes_in(named.get(b"grpl", b""))]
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
