"""A small DNG: a JPEG preview in the first directory, and the sensor's data at twice its size below it."""

import struct

from tests.photos.making import STORED, encoded

BYTE, TEXT, SHORT, LONG = 1, 2, 3, 4
ROOM = 512  # bytes for each directory


def dng(upright, orientation, taken="2021:06:05 10:00:00"):
    stored = upright.transpose(STORED[orientation]) if orientation != 1 else upright
    preview, (width, height) = encoded(stored), stored.size
    sensor = b"\x00\x40" * (4 * width * height)
    first = {
        254: 1, 256: width, 257: height, 258: 8, 259: 7, 262: 6, 271: "Acme", 272: "R1", 273: 2 * ROOM,
        274: orientation, 277: 3, 278: height, 279: len(preview), 330: ROOM, 36867: taken, 50706: b"\1\4\0\0",
    }  # fmt: skip
    second = {
        254: 0, 256: 2 * width, 257: 2 * height, 258: 16, 259: 1, 262: 32803, 273: 2 * ROOM + len(preview),
        277: 1, 278: 2 * height, 279: len(sensor), 33421: (2, 2), 33422: b"\0\1\1\2",
    }  # fmt: skip
    head = b"II*\0\x08\0\0\0" + _directory(first, 8)
    return head.ljust(ROOM, b"\0") + _directory(second, ROOM).ljust(ROOM, b"\0") + preview + sensor


def _directory(tags, start):
    table, texts = struct.pack("<H", len(tags)), b""
    for tag, value in tags.items():
        if isinstance(value, str):
            text = value.encode().ljust(20, b"\0")
            table += struct.pack("<HHII", tag, TEXT, 20, start + 6 + 12 * len(tags) + len(texts))
            texts += text
        elif isinstance(value, bytes):
            table += struct.pack("<HHI4s", tag, BYTE, 4, value)
        elif isinstance(value, tuple):
            table += struct.pack("<HHIHH", tag, SHORT, 2, *value)
        else:
            table += struct.pack("<HHII", tag, SHORT if tag in (258, 259, 262, 274, 277) else LONG, 1, value)
    return table + bytes(4) + texts
