"""Photos and videos written by the libraries that write these formats."""

import io
import json
import struct
import subprocess
import zlib

import av
import numpy as np
import pillow_heif
from PIL import ExifTags, Image

pillow_heif.register_heif_opener()

# What a camera stores so that a viewer who obeys the tag sees the picture upright.
STORED = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


def scene(seed=0, size=(96, 64)):
    """Smooth, and different under every turn and for every seed."""
    cells = np.random.default_rng(seed).integers(30, 225, (4, 6, 3), np.uint8)
    return Image.fromarray(cells).resize(size, Image.Resampling.BICUBIC)


def encoded(image, form="JPEG", orientation=1, gps=None, options=None, **tags):
    exif = Image.Exif()
    if orientation != 1:
        image, exif[ExifTags.Base.Orientation] = image.transpose(STORED[orientation]), orientation
    for name, value in tags.items():
        holder = exif if ExifTags.Base[name] < 0x8000 else exif.get_ifd(ExifTags.IFD.Exif)
        holder[ExifTags.Base[name]] = value
    if gps:
        exif.get_ifd(ExifTags.IFD.GPSInfo).update({ExifTags.GPS[name]: value for name, value in gps.items()})
    file = io.BytesIO()
    image.save(file, form, exif=exif.tobytes(), **(options or {}))
    return file.getvalue()


def photo(seed=0, taken=None, **more):
    return encoded(scene(seed), **more, **({"DateTimeOriginal": taken} if taken else {}))


def png_claiming(side):
    small = encoded(scene(), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + small[24:29]
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


def video(seed=0, seconds=2, handler=None, form="mov", **tags):
    file = io.BytesIO()
    with av.open(file, "w", form, options={"movflags": "use_metadata_tags"} if form == "mov" else {}) as out:
        out.metadata.update(tags)
        stream = out.add_stream("mpeg4", rate=2, width=96, height=64, pix_fmt="yuv420p")
        if handler:
            stream.metadata["handler_name"] = handler
        for _ in range(seconds * 2):
            out.mux(stream.encode(av.VideoFrame.from_image(scene(seed))))
        out.mux(stream.encode())
    return file.getvalue()


def takeout_json(timestamp, latitude=0.0, longitude=0.0):
    place = {"latitude": latitude, "longitude": longitude}
    return json.dumps({"photoTakenTime": {"timestamp": str(timestamp)}, "geoData": place}).encode()


def xmp(properties):
    return (
        '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        '<rdf:Description rdf:about="" xmlns:exif="http://ns.adobe.com/exif/1.0/"'
        ' xmlns:photoshop="http://ns.adobe.com/photoshop/1.0/" xmlns:xmp="http://ns.adobe.com/xap/1.0/">'
        f"{properties}</rdf:Description></rdf:RDF></x:xmpmeta>"
    ).encode()


def exiftool(*arguments):
    return subprocess.run(
        ["exiftool", *map(str, arguments)], capture_output=True, text=True, check=True
    ).stdout


def tags_of(*paths, options=()):
    return json.loads(exiftool("-json", "-struct", "-n", *options, *paths))


def difference(a, b):
    return np.abs(np.asarray(a, float) - np.asarray(b, float)).mean()
