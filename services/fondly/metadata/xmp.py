"""Reading XMP, from a photo or a sidecar. Properties are found by namespace, whatever their prefix."""

import re
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from fondly.metadata.facts import Facts, Region, known, place_at, plain
from fondly.metadata.stamps import Stamp, parse_stamp

NAMESPACES = {
    "x": "adobe:ns:meta/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "dc": "http://purl.org/dc/elements/1.1/",
    "xmp": "http://ns.adobe.com/xap/1.0/",
    "exif": "http://ns.adobe.com/exif/1.0/",
    "photoshop": "http://ns.adobe.com/photoshop/1.0/",
    "lr": "http://ns.adobe.com/lightroom/1.0/",
    "Iptc4xmpExt": "http://iptc.org/std/Iptc4xmpExt/2008-02-29/",
    "mwg-rs": "http://www.metadataworkinggroup.com/schemas/regions/",
    "stArea": "http://ns.adobe.com/xmp/sType/Area#",
    "stDim": "http://ns.adobe.com/xap/1.0/sType/Dimensions#",
    "fondly": "urn:fondly:xmp:1/",
}
MAX_REGIONS = 1000  # more than a school photo has
COORDINATE = re.compile(r"(\d+),(\d+(?:\.\d+)?)(?:,(\d+(?:\.\d+)?))?([NSEW])", re.ASCII)


def qualified(name: str) -> str:
    prefix, local = name.split(":")
    return f"{{{NAMESPACES[prefix]}}}{local}"


def parse_rdf(packet: bytes) -> Element:
    """The `rdf:RDF` element. Raises `ValueError` for anything else, and for XML that declares entities."""
    try:
        root: Element = fromstring(
            packet.lstrip() if packet.startswith(b"\xff\xfe") else packet.strip(b"\0 \t\r\n")
        )
    except (ParseError, LookupError) as error:
        raise ValueError(f"it is not well-formed XML ({error})") from None
    for rdf in root.iter(qualified("rdf:RDF")):
        return rdf
    raise ValueError("it holds no XMP")


def fields(node: Element) -> list[Element]:
    """Where the properties of the whole packet or of a structure are: RDF allows them at two depths."""
    return [node, *node.findall(qualified("rdf:Description"))]


def child(node: Element | None, name: str) -> Element | None:
    holders = [] if node is None else fields(node)
    return next((found for holder in holders for found in holder.findall(qualified(name))), None)


def value(node: Element | None, name: str) -> str:
    """A simple property, written as an attribute or as an element."""
    if (element := child(node, name)) is not None:
        return (element.text or "").strip()
    holders = [] if node is None else fields(node)
    return next((text.strip() for holder in holders if (text := holder.get(qualified(name)))), "")


def entries(node: Element | None, name: str) -> list[Element]:
    array = child(node, name)
    return [] if array is None else array.findall(f"*/{qualified('rdf:li')}")


def xmp_facts(rdf: Element, source: str) -> Facts:
    regions = child(rdf, "mwg-rs:Regions")
    return Facts(
        dates=known(
            {
                source: _date(rdf, "exif:DateTimeOriginal", "photoshop:DateCreated"),
                "digitized": _date(rdf, "exif:DateTimeDigitized", "xmp:CreateDate"),
            }
        ),
        place=place_at(_degrees(value(rdf, "exif:GPSLatitude")), _degrees(value(rdf, "exif:GPSLongitude"))),
        regions=tuple(filter(None, map(named_face, entries(regions, "mwg-rs:RegionList")[:MAX_REGIONS]))),
        regions_aspect=_aspect(child(regions, "mwg-rs:AppliedToDimensions")),
    )


def named_face(region: Element) -> Region | None:
    name, area = plain(value(region, "mwg-rs:Name")), child(region, "mwg-rs:Area")
    if name and value(region, "mwg-rs:Type") in ("Face", ""):
        with suppress(ValueError):
            x, y, width, height = (float(value(area, f"stArea:{part}")) for part in "xywh")
            if 0 <= x <= 1 and 0 <= y <= 1 and 0 < width <= 1 and 0 < height <= 1:
                return Region(name, x, y, width, height)
    return None


def _date(rdf: Element, *names: str) -> Stamp | None:
    return next(filter(None, (parse_stamp(value(rdf, name)) for name in names)), None)


def _degrees(text: str) -> float | None:
    found = COORDINATE.fullmatch(text)
    if not found:
        return None
    degrees = float(found[1]) + float(found[2]) / 60 + float(found[3] or 0) / 3600
    return -degrees if found[4] in "SW" else degrees


def _aspect(dimensions: Element | None) -> float | None:
    with suppress(ValueError, ZeroDivisionError):
        aspect = float(value(dimensions, "stDim:w")) / float(value(dimensions, "stDim:h"))
        return aspect if 0 < aspect < 1000 else None
    return None
