"""Changing an XMP packet and writing it out, with what we don't understand left as it is."""

import copy
import re
from collections.abc import Callable, Mapping
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from fondly.metadata.xmp import NAMESPACES, fields, qualified

PACKET = '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>\n{}\n<?xpacket end="w"?>'
NOT_XML = re.compile("[\ufffe\uffff]")
# Properties that tell where, in any namespace: drones, Lightroom and IPTC all have their own.
TELLS_WHERE = re.compile(
    "gps|l[ao]n?[tg]t?itude|altitude|location|geo|city|country|province|}state$", re.IGNORECASE
)
# What a copy keeps when location is left out. Any other property might hold it.
HARMLESS = (
    *(f"{{{NAMESPACES[prefix]}}}" for prefix in ("dc", "lr", "mwg-rs", "fondly")),
    *map(
        qualified,
        ("xmp:Rating", "xmp:Label", "xmp:CreateDate", "photoshop:DateCreated", "Iptc4xmpExt:PersonInImage"),
    ),
    "{http://ns.google.com/photos/1.0/panorama/}",
)


def blank() -> Element:
    return Element(qualified("rdf:RDF"))


def keep_harmless(rdf: Element) -> None:
    remove(rdf, lambda name: not name.startswith(HARMLESS) or name == qualified("dc:coverage"))


def remove_location(rdf: Element) -> None:
    for holder in list(rdf.iter()):
        remove(holder, lambda name: bool(TELLS_WHERE.search(name[name.find("}") :])))


def remove(node: Element, unwanted: Callable[[str], bool]) -> None:
    syntax = (qualified("rdf:"), "{http://www.w3.org/XML/")
    for holder in fields(node):
        holder[:] = [
            element for element in holder if element.tag.startswith(syntax) or not unwanted(element.tag)
        ]
        holder.attrib = {
            n: text for n, text in holder.attrib.items() if n.startswith(syntax) or not unwanted(n)
        }


def put(rdf: Element, name: str) -> Element:
    """An empty property, in place of any of that name."""
    remove(rdf, qualified(name).__eq__)
    if len(fields(rdf)) == 1:
        SubElement(rdf, qualified("rdf:Description"), {qualified("rdf:about"): ""})
    return SubElement(fields(rdf)[1], qualified(name))


def add_structure(parent: Element, name: str, prefix: str, values: Mapping[str, str | float]) -> Element:
    texts = {field: f"{v:.5f}" if isinstance(v, float) else str(v) for field, v in values.items()}
    return SubElement(
        parent, qualified(name), {qualified(f"{prefix}:{field}"): t for field, t in texts.items()}
    )


def serialised(rdf: Element, original: bytes = b"") -> bytes:
    """Other programs look for their own prefixes, so those of the original packet are kept."""
    declared = re.findall(r"xmlns:([A-Za-z][\w.-]*)=[\"']([^\"']+)", original.decode(errors="ignore"))
    prefixes = {uri: prefix for prefix, uri in dict(declared).items() if prefix not in NAMESPACES}
    prefixes |= {uri: prefix for prefix, uri in NAMESPACES.items()}
    root = Element(qualified("x:xmpmeta"))
    root.append(copy.deepcopy(rdf))

    def prefixed(name: str) -> str:
        uri, _, local = name[1:].partition("}")
        if not name.startswith("{") or uri not in prefixes:
            return name
        root.set(f"xmlns:{prefixes[uri]}", uri)
        return f"{prefixes[uri]}:{local}"

    for element in [*root.iter()][::-1]:
        element.attrib = {prefixed(name): text for name, text in list(element.attrib.items())}
        element.tag = prefixed(element.tag)
    return PACKET.format(NOT_XML.sub("", ElementTree.tostring(root, encoding="unicode"))).encode()
