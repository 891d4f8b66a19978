"""A JPEG or PNG reduced to its picture. Its coded pixels are copied as they are."""

import re
import struct

JPEG_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")  # the rest occur within coded pixels
START_OF_SCAN, END_OF_IMAGE, FIRST_APPLICATION = 0xDA, 0xD9, 0xE0
JPEG_COLOUR = (b"JFIF\0", b"ICC_PROFILE\0", b"Adobe")  # the application segments that decoding needs
PNG_PICTURE = frozenset(b"IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB iCCP cICP sBIT pHYs acTL fcTL fdAT".split())


def bare_jpeg(data: bytes) -> bytes:
    """Without tags, thumbnails, makers' segments, or the video and further pictures that follow its end."""
    kept, position = [data[:2]], 2
    while (marker := JPEG_MARKER.search(data, position)) and (kind := marker[0][1]) != END_OF_IMAGE:
        position = marker.end() + int.from_bytes(data[marker.end() : marker.end() + 2])
        if kind == START_OF_SCAN:
            following = JPEG_MARKER.search(data, position)
            position = following.start() if following else len(data)
        if kind < FIRST_APPLICATION or data.startswith(JPEG_COLOUR, marker.end() + 2):
            kept.append(data[marker.start() : position])
    return b"".join(kept) + bytes([0xFF, END_OF_IMAGE])


def bare_png(data: bytes) -> bytes:
    kept, position, kind = [data[:8]], 8, b""
    while kind != b"IEND":
        length, kind = struct.unpack_from(">I4s", data, position)
        if kind in PNG_PICTURE:
            kept.append(data[position : position + length + 12])
        position += length + 12
    return b"".join(kept)
