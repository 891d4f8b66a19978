"""Dates, file names, sidecars and regions."""

import io
import json
from contextlib import suppress
from datetime import datetime

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from benchmarks.shared_data import REPOSITORY
from fondly.errors import FondlyError
from fondly.intake import families
from fondly.intake.clocks import parse_shift, spelled
from fondly.metadata.capture import DATE_SOURCES
from fondly.metadata.facts import Facts
from fondly.metadata.names import date_in_name
from fondly.metadata.photo_tags import photo_facts
from fondly.metadata.regions import named_boxes, region_of
from fondly.metadata.sidecars import read_sidecar
from fondly.metadata.stamps import Stamp, parse_stamp
from fondly.metadata.video_tags import video_facts
from tests.photos.making import photo, takeout_json, xmp

times = st.datetimes(datetime(2003, 1, 1), datetime(2025, 12, 31)).map(lambda t: t.replace(microsecond=0))
datelike = st.text("0123456789:-+/._ TZAPM", max_size=32) | st.text(max_size=32)
json_values = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(max_size=12),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["timestamp", "latitude", "longitude"]), inner)
    ),
    max_leaves=4,
)


@given(
    times,
    st.sampled_from(["%Y:%m:%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S.25", "%Y/%m/%d %I:%M:%S %p"]),
    st.integers(-48, 56),
)
def test_a_written_time_keeps_its_wall_clock_and_offset(time, form, quarters):
    offset = f"{'-' if quarters < 0 else '+'}{abs(quarters) // 4:02}:{abs(quarters) % 4 * 15:02}"
    assert (
        parse_stamp(time.strftime(form) + offset)
        == parse_stamp(time.strftime(form), offset)
        == Stamp(time, True, quarters * 15)
    )


@pytest.mark.parametrize(
    "text",
    ["0000:00:00 00:00:00", "    :  :     :  :  ", "221014:01:01 10:00:00", "1904:01:01 00:00:00",
     "1970:01:01 00:03:12", "1969:12:31 19:00:00", "2020:02:30 10:00:00", "9999:01:01 10:00:00",
     "10:11:12", "2020", "2020-05", "", None],
)  # fmt: skip
def test_what_only_looks_like_a_date_is_none(text):
    assert parse_stamp(text) is None


@given(datelike, datelike)
def test_any_text_gives_a_believable_date_or_none(text, more):
    tags = dict.fromkeys(("creation_time", "date", "location"), text) | {
        "com.samsung.android.utc_offset": more
    }
    stamps = [parse_stamp(text, more), date_in_name(text), *video_facts(tags, io.BytesIO()).dates.values()]
    assert all(1826 <= stamp.wall.year < 2200 for stamp in stamps if stamp)


@pytest.mark.parametrize(
    "form",
    ["IMG_%Y%m%d_%H%M%S.jpg", "VID_%Y%m%d_%H%M%S_1.mp4", "%Y%m%d%H%M%S.jpg", "telegram_%Y-%m-%d_%H-%M-%S.jpg",
     "Screenshot %Y-%m-%d at %H.%M.%S.png", "Screenshot %Y-%m-%d at %-I.%M.%S\u202f%p.png",
     "signal-%Y-%m-%d-%H%M%S.jpg",
     "WhatsApp Image %Y-%m-%d at %H.%M.%S (1).jpeg", "Captura de pantalla %Y-%m-%d a las %H.%M.%S.png",
     "Screenshot_%Y%m%d-%H%M%S_Chrome.jpg", "%Y-%m-%d %H.%M.%S.jpg", "IMG_%Y%m%d_%H%M%S123_HDR.jpg"],
)  # fmt: skip
@given(time=times)
def test_a_name_gives_its_time(form, time):
    assert date_in_name(time.strftime(form)) == Stamp(time)


@given(times, st.integers(0, 9999))
def test_a_counter_is_no_time(time, counter):
    for name in (f"IMG-{time:%Y%m%d}-WA{counter:04}.jpg", f"{time:%Y-%m-%d} {counter}.jpg"):
        stamp = date_in_name(name)
        assert (stamp.wall.date(), stamp.has_time) == (time.date(), False)


@pytest.mark.parametrize(
    "name",
    ["IMG_2019.jpg", "P1010001.JPG", "20190521-AAAA-4BBB-8CCC-1234567890AB.jpg", "a20190521f00d3c4b5a6978e1d2c3b4a.jpg",
     "20120304_10151234567_1234_n.jpg", "23481593101_ef7d55f39d_o.jpg", "Snapchat-2012030412.jpg"],
)  # fmt: skip
def test_random_digits_are_no_date(name):
    assert date_in_name(name) is None


@given(
    st.text("abcdé _-0123456789", min_size=1, max_size=70),
    st.sampled_from([".jpg", ".HEIC", ".MP.jpg", ".mp4"]),
    st.sampled_from(["", ".supplemental-metadata"]),
    st.sampled_from(["", "(1)", "(12)"]),
)
def test_takeouts_names_find_each_other(stem, extension, suffix, counter):
    assume(families.shot(stem + ".jpg") == stem)
    title, _, ending = (stem + extension).rpartition(".")
    name, sidecar = (
        f"/a/{title[:47]}{counter}.{ending}",
        f"/a/{(stem + extension + suffix)[:46]}{counter}.json",
    )
    assert families.family(name) == families.family(sidecar)
    assert families.describes(sidecar, name)
    assert not families.describes(sidecar, f"/a/{title[:47]}(7).{ending}") or (
        len(title) >= 46 and not counter
    )


@given(json_values, json_values)
def test_any_json_gives_facts_that_can_be_stored(taken, place):
    facts = read_sidecar("a.json", json.dumps({"photoTakenTime": taken, "geoData": place}).encode())
    assert Facts.model_validate_json(json.dumps(facts.model_dump(mode="json"), allow_nan=False)) == facts


DATED = xmp("<exif:DateTimeOriginal>2016-08-09T10:11:12</exif:DateTimeOriginal>")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("name", "data"), [("a.xmp", DATED), ("a.json", takeout_json(1470737472))])
def test_a_sidecar_reads_the_same_as_windows_saves_it(name, data, encoding):
    (stamp,) = read_sidecar(name, (data.decode() + "\r\n").encode(encoding)).dates.values()
    assert stamp.wall == datetime(2016, 8, 9, 10, 11, 12)


def test_a_sidecar_cannot_name_another_file(tmp_path):
    (tmp_path / "date").write_text("2016-08-09")
    declared = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{(tmp_path / "date").as_uri()}">]>'.encode()
    with pytest.raises(ValueError, match="Entit"):
        read_sidecar("a.xmp", declared + xmp("<exif:DateTimeOriginal>&e;</exif:DateTimeOriginal>"))


TAGGED = photo(1, "2020:01:01 10:00:00", Make="Apple", gps={"GPSLatitude": (1, 2, 3)}, options={"xmp": DATED})


@given(st.integers(0, 600), st.binary(min_size=1, max_size=4))
def test_damaged_tags_never_stop_a_photo(place, junk):
    assert set(photo_facts(TAGGED[:place] + junk + TAGGED[place + len(junk) :]).dates) <= set(DATE_SOURCES)
    with suppress(ValueError):
        assert set(read_sidecar("a.xmp", DATED[:place] + junk + DATED[place:]).dates) <= set(DATE_SOURCES)


@given(
    st.integers(1, 8),
    st.tuples(st.integers(0, 200), st.integers(0, 100), st.integers(1, 200), st.integers(1, 200)),
)
def test_a_box_survives_becoming_a_region(orientation, box):
    facts = Facts(regions=(region_of("Ann", box, orientation, 400, 300),))
    assert named_boxes(facts, orientation, 400, 300) == [("Ann", box)]
    assert named_boxes(facts.model_copy(update={"regions_aspect": 1.0}), orientation, 400, 300) == []


@given(st.integers(-(10**9), 10**9))
def test_a_shift_reads_back(seconds):
    assert parse_shift(spelled(seconds)) == seconds


@pytest.mark.parametrize("text", ["", "6", "+1:30", "h", "-", "1.5h", "99999999d"])
def test_an_unclear_shift_is_refused(text):
    with pytest.raises(FondlyError):
        parse_shift(text)


def test_the_manual_has_the_table_of_date_sources():
    table = "\n".join(f"| `{source}` | {meaning} |" for source, meaning in DATE_SOURCES.items())
    assert table in (REPOSITORY / "docs/importing.md").read_text(encoding="utf-8")
