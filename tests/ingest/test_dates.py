"""When it was taken. The household is in New York."""

import csv
from datetime import datetime

import pytest

from fondly.intake.clocks import set_shift
from tests.ingest.home import FILE_TIME, zipped
from tests.photos.making import exiftool, photo, takeout_json, video, xmp

SUMMER_NOON = 1594828800  # 2020-07-15 12:00 in New York
LONG = "A very long name for a day at the seaside with everyone"
CONTAINER = "2021-07-04T18:51:00Z"
GPS_TIME = {"GPSDateStamp": "2019:03:02", "GPSTimeStamp": (2.0, 30.0, 0.0)}
DATED_XMP = xmp("<photoshop:DateCreated>2016-08-09T10:11:12+02:00</photoshop:DateCreated>")

FILES = {
    "late.jpg": photo(1, "2020:03:01 23:04:00"),
    "offset.jpg": photo(2, "2020:03:01 23:04:00", OffsetTimeOriginal="-05:00", OffsetTime="+09:00"),
    "zoned.mov": video(
        3, creation_time=CONTAINER, **{"com.apple.quicktime.creationdate": "2021-07-04T20:51:00+0200"}
    ),
    "utc.mp4": video(4, creation_time=CONTAINER),
    "GH010042.MP4": video(5, creation_time=CONTAINER, handler="GoPro AVC"),
    "VID_20210705_035058.mp4": video(6, creation_time=CONTAINER),
    "VID_20180101_101010.mp4": video(7, creation_time="1970-01-01T00:00:00Z"),
    "IMG-20201018-WA0007.jpg": photo(8),
    "PXL_20231007_013000139.jpg": photo(9),
    "IMG_20100101_101010.jpg": photo(10),
    "IMG_20100101_101010.jpg.json": takeout_json(SUMMER_NOON),
    "b.jpg": photo(11),
    "b.jpg.supplemental-metadata.json": takeout_json(SUMMER_NOON + 1),
    "b(1).jpg": photo(12),
    "b.jpg.supplemental-metadata(1).json": takeout_json(SUMMER_NOON + 2),
    f"{LONG[:47]}.jpg": photo(13),
    f"{LONG[:46]}.json": takeout_json(SUMMER_NOON + 3),
    "own.jpg": photo(14, "2011:01:01 01:01:01"),
    "own.jpg.json": takeout_json(SUMMER_NOON),
    "zeros.jpg": photo(15, "0000:00:00 00:00:00", DateTimeDigitized="2012:02:03 04:05:06"),
    "far 2013-04-05.jpg": photo(16, "221014:01:01 00:00:00", DateTimeDigitized="1904:01:01 00:00:00"),
    "scan.jpg": photo(17, "1919:05:04 05:59:26"),
    "xmp.jpg": photo(18, options={"xmp": DATED_XMP}),
    "beside.jpg": photo(19),
    "beside.xmp": DATED_XMP,
    "corrected.jpg": photo(20, "2001:01:01 00:10:00"),
    "corrected.jpg.xmp": DATED_XMP,
    "restated.jpg": photo(21, "2016:08:09 23:30:00"),
    "restated.xmp": xmp("<exif:DateTimeOriginal>2016-08-10T03:30:00Z</exif:DateTimeOriginal>"),
    "gps.jpg": photo(22, gps=GPS_TIME),
    "time only.jpg": photo(23, "    :  :   10:11:12", gps={"GPSTimeStamp": (2.0, 30.0, 0.0)}),
    "really a jpeg.HEIC": photo(24, "2015:05:05 05:05:05"),
}
TAKEN = {
    "late.jpg": ("2020-03-01T23:04:00", None, "exif"),
    "offset.jpg": ("2020-03-01T23:04:00", -300, "exif"),
    "zoned.mov": ("2021-07-04T20:51:00", 120, "video_tag"),
    "utc.mp4": ("2021-07-04T14:51:00", -240, "container"),
    "GH010042.MP4": ("2021-07-04T18:51:00", None, "container"),
    "VID_20210705_035058.mp4": ("2021-07-05T03:50:58", 540, "container"),
    "VID_20180101_101010.mp4": ("2018-01-01T10:10:10", None, "name"),
    "IMG-20201018-WA0007.jpg": ("2020-10-18", None, "name"),
    "PXL_20231007_013000139.jpg": ("2023-10-06T21:30:00", -240, "name"),
    "IMG_20100101_101010.jpg": ("2020-07-15T12:00:00", -240, "takeout"),
    "b.jpg": ("2020-07-15T12:00:01", -240, "takeout"),
    "b(1).jpg": ("2020-07-15T12:00:02", -240, "takeout"),
    f"{LONG[:47]}.jpg": ("2020-07-15T12:00:03", -240, "takeout"),
    "own.jpg": ("2011-01-01T01:01:01", None, "exif"),
    "zeros.jpg": ("2012-02-03T04:05:06", None, "digitized"),
    "far 2013-04-05.jpg": ("2013-04-05", None, "name"),
    "scan.jpg": ("1919-05-04T05:59:26", None, "exif"),
    "xmp.jpg": ("2016-08-09T10:11:12", 120, "xmp"),
    "beside.jpg": ("2016-08-09T10:11:12", 120, "sidecar"),
    "corrected.jpg": ("2016-08-09T10:11:12", 120, "sidecar"),
    "restated.jpg": ("2016-08-09T23:30:00", None, "exif"),
    "gps.jpg": ("2019-03-01T21:30:00", -300, "gps"),
    "time only.jpg": (FILE_TIME.isoformat(), -300, "file_time"),
    "really a jpeg.HEIC": ("2015-05-05T05:05:05", None, "exif"),
}


def taken(item):
    return (item.taken if item.has_time else item.day).isoformat(), item.utc_offset, item.date_source


def test_every_route_gives_every_file_its_date(bring):
    assert {name: taken(item) for name, item in bring(FILES).items()} == TAKEN


@pytest.mark.parametrize("form", ["HEIF", "PNG", "WEBP", "AVIF", "TIFF"])
def test_every_format_gives_its_date_camera_and_place(home, form):
    gps = {
        "GPSLatitudeRef": "S",
        "GPSLatitude": (33, 30, 0),
        "GPSLongitudeRef": "W",
        "GPSLongitude": (70, 15, 0),
    }
    content = photo(1, "2020:03:01 23:04:00", form=form, gps=gps, Make="NIKON CORPORATION", Model="NIKON D70")
    item = home.bring({"a.jpg": content})["a.jpg"]
    assert taken(item) == TAKEN["late.jpg"]
    assert (item.camera, item.latitude, item.longitude) == ("NIKON D70", -33.5, -70.25)


def test_a_sidecar_in_another_part_of_the_takeout_counts(home):
    home.bring({"takeout-2023Z-001.zip": zipped({"Takeout/Photos/a.jpg": photo()})})
    home.bring(
        {"takeout-2023Z-002.zip": zipped({"Takeout/Photos/a.jpg.json": takeout_json(SUMMER_NOON, 48.8, 2.3)})}
    )
    item = home.items()["a.jpg"]
    assert (item.taken, item.latitude) == (datetime(2020, 7, 15, 12), 48.8)


def test_a_file_named_alone_still_finds_its_sidecar(home):
    home.put({"a.jpg": photo(), "a.jpg.json": takeout_json(SUMMER_NOON), "b.jpg": photo(2)})
    home.scan(home.folder / "a.jpg")
    assert [item.date_source for item in home.items().values()] == ["takeout"]


def test_a_copy_with_a_better_date_improves_a_guess_and_never_the_reverse(home):
    home.bring({"a.jpg": photo()})
    home.bring({"2019-01-02 03.04.05.jpg": photo()})
    (item,) = home.bring({"z.jpg": photo()}).values()
    assert taken(item) == ("2019-01-02T03:04:05", None, "name")


def test_a_broken_sidecar_is_reported_and_its_picture_imported(bring, home):
    assert list(bring({"a.jpg": photo(), "a.jpg.json": b"{", "settings.json": b"{"})) == ["a.jpg"]
    assert list(home.failures()) == ["a.jpg.json"]
    assert "not valid JSON" in home.failures()["a.jpg.json"].reason


def test_a_shift_moves_one_cameras_pictures_past_and_future(home):
    home.bring({"a.jpg": photo(1, "2020:03:01 23:04:00", Model="X100"), "b.jpg": FILES["late.jpg"]})
    with home.catalogue.write() as db:
        set_shift(db, "x100", 3600)
    found = home.bring({"c.jpg": photo(3, "2020:03:01 23:30:00", Model="X100")})
    assert {name: item.day.day for name, item in found.items()} == {"a.jpg": 2, "b.jpg": 1, "c.jpg": 2}


def test_iptc_alone_gives_a_date(home):
    home.put({"a.jpg": photo()})
    exiftool("-overwrite_original", "-IPTC:DateCreated=1987:06:05", home.folder / "a.jpg")
    home.scan()
    assert taken(home.items()["a.jpg"]) == ("1987-06-05", None, "iptc")


def test_real_files_agree_with_exiftool(home, data):
    assert "failed" not in home.scan(data / "files", data / "video/oddities")
    found = home.items()
    with (data / "files/exiftool.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["FileType"] != "MP4"]
    assert len(rows) == 89
    for row in rows:
        item = found[row["SourceFile"].rpartition("/")[2]]
        size = (int(row["ImageWidth"]), int(row["ImageHeight"]))
        assert (item.width, item.height) == (size[::-1] if row["Orientation"] >= "5" else size), item.path
        stated = next(
            (text for text in (row["DateTimeOriginal"], row["CreateDate"]) if text[:1] in ("1", "2")), None
        )
        if stated:
            assert stated.startswith(
                item.taken.strftime("%Y:%m:%d %H:%M:%S" if item.has_time else "%Y:%m:%d 00:00")
            )
        if row["GPSLatitude"]:
            assert item.latitude == pytest.approx(float(row["GPSLatitude"]), abs=1e-5), item.path
    assert taken(found["Sony ILCE-7M3 (A7M3).mts"]) == ("2019-04-24T22:24:00", 120, "video_tag")
    assert taken(found["with-gps.mov"]) == ("2019-07-24T11:25:40", 180, "video_tag")
    assert taken(found["100_0306.AVI"]) == ("2020-08-28", None, "video_tag")
    assert found["IMG_5195.HEIC"].companion_key == "570F1469-09C7-4E50-9875-05F21D5BD166"
    assert found["IMG_4120.JPG"].moment == found["IMG_E4120.JPG"].moment
