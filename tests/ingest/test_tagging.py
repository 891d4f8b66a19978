"""Tagged copies and sidecars, with ExifTool as the oracle."""

import io
import shutil
from datetime import date

import numpy as np
import pytest
from PIL import Image

from fondly import keys
from fondly.catalogue import media
from fondly.catalogue.computed import items
from fondly.catalogue.entered import face_corrections, people
from fondly.diary.page import Entry, Page
from fondly.diary.span import Span
from fondly.edits.marking import set_mark
from fondly.errors import FondlyError
from fondly.events.results import Face
from fondly.export.originals import write_originals
from fondly.export.sidecars import write_sidecars
from fondly.export.tagged import write_tagged
from fondly.media.photo import open_photo
from fondly.people import members
from tests.ingest.home import Home
from tests.photos.making import encoded, exiftool, photo, scene, tags_of, video
from tests.photos.raw import dng

NAME = 'Zoë "<&>" 李'
BOX = (12, 8, 24, 16)
HAPPY, SAD = (0.01, 0.01, 0.01, 0.9, 0.05, 0.01, 0.01), (0, 0, 0, 0, 0, 1.0, 0)
FORMS = {"jpg": "JPEG", "heic": "HEIF", "png": "PNG", "webp": "WEBP", "avif": "AVIF", "tif": "TIFF"}
GPS = {
    "GPSLatitudeRef": "N",
    "GPSLatitude": (48, 51, 0),
    "GPSLongitudeRef": "E",
    "GPSLongitude": (2, 18, 0),
    "GPSMapDatum": "SECRET",
}


def seen(position, box, name, scores):
    face = Face(box=box, confidence=1, sharpness=1, frontal=1, whole=1)
    return media.SeenFace(position, face, scores, name, name, False, ())


def pages(home, name=NAME, crowd=1):
    faces = (*[seen(0, (60, 30, 20, 20), None, SAD)] * crowd, seen(1, BOX, name, HAPPY))
    entries = tuple(Entry(media.Media(row, faces), (), 1) for row in home.rows(items))
    return [Page(date(2020, 1, 1), entries, None, (), len(entries))]


def marked_face(seed):
    pixels = np.array(scene(seed)) // 2
    pixels[8:24, 12:36] = 255
    return Image.fromarray(pixels)


def pixels_of(path):
    return open_photo(io.BytesIO(path.read_bytes()), 10_000).pixels


def stored_region(tags):
    (region,) = tags["RegionInfo"]["RegionList"]
    size, area = tags["RegionInfo"]["AppliedToDimensions"], region["Area"]
    assert (region["Name"], region["Type"], area["Unit"]) == (NAME, "Face", "normalized")
    left, top = (area["X"] - area["W"] / 2) * size["W"], (area["Y"] - area["H"] / 2) * size["H"]
    return (size["W"], size["H"]), [
        round(v) for v in (left, top, area["W"] * size["W"], area["H"] * size["H"])
    ]


@pytest.mark.parametrize("location", [False, True])
def test_copies_hold_the_tags_and_the_same_pixels_in_every_format_and_orientation(home, tmp_path, location):
    files = {
        f"{turn}.{extension}": encoded(
            marked_face(turn), form, turn, GPS, DateTimeOriginal=f"2020:01:01 10:0{turn}:00"
        )
        for extension, form in FORMS.items()
        for turn in range(1, 9)
    }
    home.bring(files)
    written = write_tagged(home.ports, pages(home), tmp_path / "out", location=location)
    assert (written.pictures, written.remarks) == (48, [])
    read = tags_of(*(tmp_path / "out" / f"2020-01-01 {name}" for name in files))
    for name, tags in zip(files, read, strict=True):
        copy, turn = tmp_path / "out" / f"2020-01-01 {name}", int(name[0])
        assert (home.folder / name).read_bytes() == files[name]
        assert np.array_equal(pixels_of(copy), pixels_of(home.folder / name)), name
        assert "Warning" not in tags, name
        assert (tags["PersonInImage"], tags["Subject"]) == ([NAME], [NAME, "happiness"])
        assert tags["HierarchicalSubject"] == [f"People|{NAME}", "Expressions|happiness"]
        assert [face["Happiness"] for face in tags["Faces"]] == [0, 0.9]
        assert tags["DateTimeOriginal"] == f"2020:01:01 10:0{turn}:00"
        if name.endswith(("jpg", "png", "tif")):
            assert (tags["Category"], tags["Keywords"], tags["CodedCharacterSet"]) == (
                "HAP",
                [NAME, "happiness"],
                "\x1b%G",
            )
        stored = Image.open(io.BytesIO(encoded(marked_face(turn), "PNG", turn))).convert("L")
        left, top, right, bottom = stored.point(lambda level: 255 * (level > 200)).getbbox()
        assert stored_region(tags) == (stored.size, [left, top, right - left, bottom - top]), name
        assert ("GPSLatitude" in tags) == (b"SECRET" in copy.read_bytes()) == location, name


def test_named_regions_are_read_back_at_every_orientation(home, tmp_path):
    home.bring({f"{turn}.jpg": photo(turn, orientation=turn) for turn in range(1, 9)})
    write_tagged(home.ports, pages(home), tmp_path / "out")
    (tmp_path / "elsewhere").mkdir()
    other = Home(tmp_path / "elsewhere")
    assert other.scan(tmp_path / "out") == {"skipped": 1}
    other.bring({path.name: path.read_bytes() for path in (tmp_path / "out").glob("*.jpg")})
    assert [person.name for person in other.rows(people)] == [NAME]
    assert [(tuple(row.box), row.verdict) for row in other.rows(face_corrections)] == [(BOX, "is")] * 8


def test_names_from_another_programs_sidecar_register_people(home):
    home.bring({"a.jpg": photo(orientation=6)})
    regions = (
        "{AppliedToDimensions={W=64,H=96,Unit=pixel},RegionList=[{Area={X=0.5,Y=0.5,W=0.1,H=0.1},Type=Face},"
        "{Area={X=0.25,Y=0.75,W=0.25,H=0.25},Name=Ann,Type=Face},{Area={X=0.5,Y=0.2,W=0.1,H=0.1},Name=Rex,Type=Pet}]}"
    )
    exiftool(f"-XMP-mwg-rs:RegionInfo={regions}", home.folder / "a.jpg.xmp")
    home.scan()
    assert [person.name for person in home.rows(people)] == ["Ann"]
    assert [tuple(row.box) for row in home.rows(face_corrections)] == [BOX]

    with home.catalogue.write() as db:
        members.forget(db, members.require(db, "Ann").id)
    home.bring({"b.jpg": photo(2, orientation=6), "b.jpg.xmp": (home.folder / "a.jpg.xmp").read_bytes()})
    assert home.rows(people) == []


def test_no_hiding_place_keeps_the_location(home, tmp_path):
    thumbnail = tmp_path / "thumbnail.jpg"
    thumbnail.write_bytes(photo(gps=GPS))
    home.put({"a.jpg": photo(gps=GPS, MakerNote=b"SECRET note", Model="X1", options={"comment": "SECRET"})})
    places = [f"-{tag}=SECRET" for tag in ("IPTC:City", "XMP:City", "XMP:Location", "XMP:LocationShownCity")]
    kept = ["-XMP:Subject=holiday", "-IPTC:Keywords=été", "-XMP:Rating=4"]
    exiftool(
        "-m", "-overwrite_original", *places, *kept, f"-ThumbnailImage<={thumbnail}", home.folder / "a.jpg"
    )
    home.put({"a.jpg": (home.folder / "a.jpg").read_bytes() + video(location="SECRET")})
    home.scan()
    (copy,) = write_tagged(home.ports, pages(home), tmp_path / "out").path.glob("*.jpg")
    assert b"SECRET" not in copy.read_bytes()
    (tags,) = tags_of(copy)
    assert (tags["Subject"][0], tags["Keywords"][0], tags["Rating"], tags["Model"]) == (
        "holiday",
        "été",
        4,
        "X1",
    )


def test_real_files_are_tagged_with_their_pixels_and_without_their_places(home, data, tmp_path):
    names = ("heic/iphone_15_pro.heic", "heic/samplefilehub.heif", "heic/cheers_1440x960.heic")
    home.scan(*(data / "files" / name for name in (*names, "motion", "dates_gps", "encodings")))
    for item in home.items().values():
        home.store.put(keys.preview(item.id), photo())
    written = write_tagged(home.ports, pages(home), tmp_path / "out")
    assert ["example.gif" in remark for remark in written.remarks] == [True]
    copies = tags_of(written.path, options=["-ee", "-i", "HIDDEN"])
    assert len(copies) == len(home.items())
    for tags in copies:
        assert tags["PersonInImage"] == [NAME], tags["FileName"]
        assert not [name for name in tags if "GPS" in name or "Video" in name], tags["FileName"]
    for name, item in home.items().items():
        if name != "example.gif":
            stem = name.rpartition(".")[0]
            copy = next(written.path.glob(f"{item.day} {stem}.{'tif' if stem == 'example' else '*'}"))
            with home.store.open(item.ref) as original, copy.open("rb") as tagged:
                assert np.array_equal(open_photo(original, 200).pixels, open_photo(tagged, 200).pixels), name


def test_raw_gives_its_preview_and_a_lost_file_gives_ours(home, tmp_path):
    found = home.bring({"a.dng": dng(scene(size=(960, 640)), 6), "b.jpg": photo()})
    home.store.put(keys.preview(found["b.jpg"].id), photo())
    (home.folder / "b.jpg").unlink()
    written = write_tagged(home.ports, pages(home, crowd=400), tmp_path / "out")
    assert ["b.jpg" in remark for remark in written.remarks] == [True]
    assert np.array_equal(pixels_of(written.path / "2021-06-05 a.jpg"), pixels_of(home.folder / "a.dng"))
    assert [tags["PersonInImage"] for tags in tags_of(*written.path.glob("*.jpg"))] == [[NAME]] * 2


def test_an_export_overwrites_nothing_of_the_users_and_drops_what_was_hidden(home):
    found = home.bring({"2022-02-02 a.jpg": photo(1), "a.jpg": photo(2), "x/a.jpeg": photo(3)})
    out = write_tagged(home.ports, pages(home), home.folder).path
    assert (home.folder / "2022-02-02 a.jpg").read_bytes() == photo(1)
    home.pretend_analysed()
    assert home.scan() == {"unchanged": 3, "skipped": 1}
    write_tagged(home.ports, pages(home), home.folder)
    assert len(list(out.glob("*.jpg"))) == 3
    with home.catalogue.write() as db:
        set_mark(db, found["a.jpg"].id, "hidden", True)
    write_tagged(home.ports, [], home.folder)
    assert len(list(out.glob("*.jpg"))) == 2


def test_sidecars_keep_what_they_held(home, tmp_path):
    home.bring({"2020/a.jpg": photo(1, orientation=6, gps=GPS), "2021/a.jpg": photo(2, gps=GPS)})
    own = home.folder / "2020/a.jpg.xmp"
    exiftool(
        "-XMP:Subject=holiday", "-XMP-crs:Exposure2012=1.5", "-XMP:Title-fr=Été", "-XMP:GPSLatitude=1", own
    )
    before = own.read_bytes()
    write_sidecars(home.ports, pages(home), tmp_path / "out", location=True)
    assert tags_of(tmp_path / "out/2021/a.jpg.xmp")[0]["GPSLatitude"] == 48.85
    write_sidecars(home.ports, pages(home, "Wrong"), tmp_path / "out")
    write_sidecars(home.ports, pages(home), tmp_path / "out")
    assert own.read_bytes() == before
    write_sidecars(home.ports, pages(home), home.folder)
    away, beside, other = tags_of(tmp_path / "out/2020/a.jpg.xmp", own, tmp_path / "out/2021/a.jpg.xmp")
    for tags in (away, beside):
        assert (tags["Subject"], tags["Exposure2012"], tags["Title-fr"]) == (
            ["holiday", NAME, "happiness"],
            1.5,
            "Été",
        )
        assert stored_region(tags) == ((64, 96), [8, 60, 16, 24])
    assert ["GPSLatitude" in tags for tags in (away, beside, other)] == [False, True, False]
    assert "DateCreated" not in other  # it is only a guess


def test_a_sidecar_that_cannot_be_read_is_left_alone(home):
    home.bring({"a.jpg": photo(), "a.jpg.xmp": b"<broken"})
    written = write_sidecars(home.ports, pages(home), home.folder)
    assert (written.pictures, len(written.remarks), (home.folder / "a.jpg.xmp").read_bytes()) == (
        0,
        1,
        b"<broken",
    )


def test_originals_come_out_unchanged_in_dated_folders(home, tmp_path):
    sent = [photo(seed, "2020:03:01 23:04:00") for seed in range(4)]
    for name, content in zip(("a.jpg", "a.jpg", "hidden.jpg", "../../con?.jpg"), sent, strict=True):
        home.upload(name, content)
    home.upload("broken.jpg", b"nonsense")
    home.upload("private.jpg", photo(7), owner="ann", private=True)
    home.bring({"in place.jpg": photo(8)})
    with home.catalogue.write() as db:
        set_mark(db, home.items()["hidden.jpg"].id, "hidden", True)
    out = tmp_path / "out"
    for _ in range(2):
        assert write_originals(home.ports, Span(), out).pictures == 4
    assert {path.read_bytes() for path in out.glob("2020/2020-03-01/*")} == {sent[0], sent[1], sent[3]}
    assert [path.name for path in out.glob("undated/*")] == ["broken.jpg"]
    assert len(list(out.rglob("*.jpg"))) == 4

    home.upload("placed.jpg", photo(9, gps=GPS))
    shutil.rmtree(out)
    with pytest.raises(FondlyError, match="--location"):
        write_originals(home.ports, Span(), out)
    assert write_originals(home.ports, Span(), out, location=True).pictures == 5
