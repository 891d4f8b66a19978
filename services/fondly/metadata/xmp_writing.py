"""Writing our labels into an XMP packet, among what it holds already."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement

from fondly.expressions import EMOTIONS
from fondly.metadata.facts import Region
from fondly.metadata.labels import Labels
from fondly.metadata.xmp import child, entries, named_face, qualified, value
from fondly.metadata.xmp_editing import add_structure, put, remove


def write_labels(rdf: Element, labels: Labels, *, keep_unnamed_regions: bool) -> None:
    """What an earlier export wrote is replaced, so a name that was corrected goes."""
    outdated = [value(face, "fondly:Person") for face in entries(rdf, "fondly:Faces")]
    feeling = value(rdf, "fondly:Emotion")
    _merge(rdf, "Iptc4xmpExt:PersonInImage", outdated, labels.names)
    _merge(rdf, "dc:subject", [*outdated, feeling], labels.keywords)
    _merge(rdf, "lr:hierarchicalSubject", _paths(outdated, feeling), _paths(labels.names, labels.emotion))
    _write_regions(rdf, labels, outdated, keep_unnamed_regions)
    remove(rdf, lambda name: name.startswith(qualified("fondly:")))
    if labels.emotion:
        put(rdf, "fondly:Emotion").text = labels.emotion
        faces = SubElement(put(rdf, "fondly:Faces"), qualified("rdf:Seq"))
        for region, scores in labels.faces:
            where = dict(zip("XYWH", region[1:], strict=True))
            felt = {emotion.title(): score for emotion, score in zip(EMOTIONS, scores, strict=True)}
            add_structure(
                faces, "rdf:li", "fondly", ({"Person": region.name} if region.name else {}) | where | felt
            )
    if labels.taken:
        when = (
            labels.taken.isoformat() + labels.offset if labels.has_time else labels.taken.date().isoformat()
        )
        for name in ("photoshop:DateCreated", "exif:DateTimeOriginal"):
            if not value(rdf, name).startswith(when[:19]):
                put(rdf, name).text = when
    if labels.place and not value(rdf, "exif:GPSLatitude"):
        for name, degrees, sides in zip(("Latitude", "Longitude"), labels.place, ("NS", "EW"), strict=True):
            put(
                rdf, f"exif:GPS{name}"
            ).text = f"{int(abs(degrees))},{abs(degrees) % 1 * 60:.6f}{sides[degrees < 0]}"


def _paths(names: Iterable[str], emotion: str | None) -> list[str]:
    people = [f"People|{name.replace('|', '/')}" for name in names]
    return [*people, f"Expressions|{emotion}"] if emotion else people


def _merge(rdf: Element, name: str, outdated: list[str], wanted: list[str]) -> None:
    held = [entry.text or "" for entry in entries(rdf, name)] or [value(rdf, name)]
    words = dict.fromkeys(word for word in (*(w for w in held if w not in outdated), *wanted) if word)
    remove(rdf, qualified(name).__eq__)
    if words:
        bag = SubElement(put(rdf, name), qualified("rdf:Bag"))
        for word in words:
            SubElement(bag, qualified("rdf:li")).text = word


def _write_regions(rdf: Element, labels: Labels, outdated: list[str], keep_unnamed: bool) -> None:
    """Named regions come first, since digiKam stops reading at the first without a name."""
    ours = [region for region, _ in labels.faces if region.name]
    held = entries(child(rdf, "mwg-rs:Regions"), "mwg-rs:RegionList")
    named = [one for one in held if value(one, "mwg-rs:Name")]
    theirs = [
        one
        for one in named
        if value(one, "mwg-rs:Name") not in outdated and not _among(named_face(one), ours)
    ]
    theirs += [one for one in held if keep_unnamed and one not in named]
    if not ours and theirs == held:
        return
    remove(rdf, qualified("mwg-rs:Regions").__eq__)
    if not ours and not theirs:
        return
    regions = put(rdf, "mwg-rs:Regions")
    regions.set(qualified("rdf:parseType"), "Resource")
    width, height = labels.stored_size
    add_structure(regions, "mwg-rs:AppliedToDimensions", "stDim", {"w": width, "h": height, "unit": "pixel"})
    bag = SubElement(SubElement(regions, qualified("mwg-rs:RegionList")), qualified("rdf:Bag"))
    for name, *area in ours:
        region = add_structure(
            SubElement(bag, qualified("rdf:li")), "rdf:Description", "mwg-rs", {"Name": name, "Type": "Face"}
        )
        add_structure(
            region, "mwg-rs:Area", "stArea", {**dict(zip("xywh", area, strict=True)), "unit": "normalized"}
        )
    bag.extend(theirs)


def _among(region: Region | None, ours: list[Region]) -> bool:
    return region is not None and any(
        abs(region.x - other.x) < other.width / 2 and abs(region.y - other.y) < other.height / 2
        for other in ours
    )
