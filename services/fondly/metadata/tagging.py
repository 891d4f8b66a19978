"""A photo's bytes with our labels in them. The coded pixels are never touched."""

import io
import struct
from dataclasses import replace
from typing import Any

import exiv2
from PIL import Image

from fondly.metadata import heif_writing, xmp_editing
from fondly.metadata.labels import Labels
from fondly.metadata.photo_tags import Tags
from fondly.metadata.stripping import bare_jpeg, bare_png
from fondly.metadata.xmp import parse_rdf
from fondly.metadata.xmp_writing import write_labels

STRIP = {"JPEG": bare_jpeg, "PNG": bare_png}
WITH_IPTC = ("JPEG", "PNG", "TIFF")
BOXED = ("HEIF", "AVIF")
JPEG_XMP_BYTES = 65_000  # what one segment holds
IPTC_KEYWORD_BYTES = 64
UTF_8 = "\x1b%G"  # as IPTC names it

# With location left out, a copy keeps only these. A maker's note can hold a place's name or coordinates.
HARMLESS_EXIF_GROUPS = ("Image", "Photo", "Iop")
NESTED_EXIF = (
    "MakerNote",
    "GPSTag",
    "XMLPacket",
    "IPTCNAA",
    "ImageResources",
    "DNGPrivateData",
    "UserComment",
)
HARMLESS_IPTC = ("Keywords", "Caption", "Headline", "ObjectName", "Byline", "Copyright")


def tagged(data: bytes, form: str, orientation: int, labels: Labels, *, location: bool) -> bytes:
    """Raises `ValueError` for a format, or a file, that takes no tags."""
    if form not in (*WITH_IPTC, *BOXED, "WEBP"):
        raise ValueError(f"{form} files take no tags.")
    try:
        source = Tags(data)
        packet = _packet(source.xmp, labels, location)
        if form == "JPEG" and len(packet) > JPEG_XMP_BYTES:  # a crowd: the strangers' scores must go
            packet = _packet(
                source.xmp, replace(labels, faces=tuple(f for f in labels.faces if f[0].name)), location
            )
        carrier = (
            _blank_jpeg() if form in BOXED else STRIP[form](data) if form in STRIP and not location else data
        )
        image = exiv2.ImageFactory.open(carrier)
        image.readMetadata()
        image.setExifData(_exif(source, labels, 0 if form in BOXED else orientation, location))
        if form not in BOXED:
            if form in WITH_IPTC:
                image.setIptcData(_iptc(source, labels, location))
            image.setXmpPacket(packet.decode())
            image.writeXmpFromPacket(True)
        image.writeMetadata()
        written = bytes(image.data())
        if form not in BOXED:
            return written
        exif = Image.open(io.BytesIO(written)).info.get("exif", b"").removeprefix(b"Exif\0\0")
        return heif_writing.with_tags(data, exif, packet)
    except (exiv2.Exiv2Error, RuntimeError, LookupError, struct.error) as error:
        raise ValueError("Its tags can't be written.") from error


def _packet(original: bytes, labels: Labels, location: bool) -> bytes:
    try:
        rdf = parse_rdf(original)
    except ValueError:
        rdf = xmp_editing.blank()
    if not location:
        xmp_editing.keep_harmless(rdf)
    write_labels(rdf, labels, keep_unnamed_regions=False)
    return xmp_editing.serialised(rdf, original)


def _exif(source: Tags, labels: Labels, orientation: int, location: bool) -> Any:
    """An `orientation` of 0 leaves the tag alone, for formats whose container does the turning."""
    ours: dict[str, int | str] = {"Exif.Image.Orientation": orientation} if orientation else {}
    if labels.taken and labels.has_time:
        ours["Exif.Photo.DateTimeOriginal"] = f"{labels.taken:%Y:%m:%d %H:%M:%S}"
        if labels.offset:
            ours["Exif.Photo.OffsetTimeOriginal"] = labels.offset
    exif = exiv2.ExifData()
    for datum in source.exif:
        harmless = datum.groupName() in HARMLESS_EXIF_GROUPS and datum.tagName() not in NESTED_EXIF
        if (location or harmless) and datum.key() not in ours:
            exif.add(datum)
    for key, value in ours.items():
        exif[key] = value
    return exif


def _iptc(source: Tags, labels: Labels, location: bool) -> Any:
    held = [
        (datum.key(), _text(datum)) for datum in source.iptc if location or datum.tagName() in HARMLESS_IPTC
    ]
    ours = {"Iptc.Envelope.CharacterSet": UTF_8, "Iptc.Application2.RecordVersion": "4"}
    if labels.emotion:
        ours["Iptc.Application2.Category"] = labels.emotion[:3].upper()
    clipped = (word.encode()[:IPTC_KEYWORD_BYTES].decode(errors="ignore") for word in labels.keywords)
    keywords = [("Iptc.Application2.Keywords", word) for word in clipped]
    iptc = exiv2.IptcData()
    for key, text in dict.fromkeys(
        [*ours.items(), *(pair for pair in held if pair[0] not in ours), *keywords]
    ):
        datum = exiv2.Iptcdatum(exiv2.IptcKey(key))
        datum.setValue(text)
        iptc.add(datum)
    return iptc


def _text(datum: Any) -> str:
    """IPTC that isn't UTF-8 is Windows Latin-1, whose bytes the binding hands over as lone surrogates."""
    text: str = datum.toString()
    return (
        text
        if not any("\udc80" <= c <= "\udcff" for c in text)
        else text.encode(errors="surrogateescape").decode("cp1252", "replace")
    )


def _blank_jpeg() -> bytes:
    file = io.BytesIO()
    Image.new("L", (1, 1)).save(file, "JPEG")
    return file.getvalue()
