import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fondly.errors import FondlyError
from fondly.training.moments.labels import Span, parse_time, per_second, read_spans


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("labels") / "labels.csv"

    def read(text, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        return [(s.video.removeprefix(f"{path.parent}/"), s.label, s.start, s.end) for s in read_spans(path)]

    return read


@pytest.mark.parametrize(
    "text",
    [
        "video,label,start,end\nfête.mp4,partying,6.55E+01,72",
        "\ufeffVideo;Label;Start (s);End (s);;\r\n fête.mp4 ;Partying;65,5;72,0;;\r\n;;;;;\r\n",
        "sep=;\nOur party;;;\n\nend;start;note;kind;file\n1:12;1:05,5;cake;PARTYING;fête.mp4\n",
        'File name\tLabel\tStart time\tEnd time\r"fête.mp4"\tpartying\t0:01:05.500\t00:01:12\r',
    ],
)
def test_as_spreadsheets_save_it(read, text):
    assert read(text) == [("fête.mp4", "partying", 65.5, 72)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a.mp4;dancing;1;2", "'dancing' is not"),
        ("a.mp4;partying;5;2", "before it starts"),
        ("a.mp4;partying;-1;2", "not a time"),
        ("a.mp4;partying;1", "the end is missing"),
        ("a.mp4;partying;1;1.234", "fraction or thousands"),
        ("a.mp4;partying;1;1:75", "more than 59"),
        ("a.mp4;partying;1;5;2;5", "more cells"),
    ],
)
def test_a_slip_names_its_line(read, row, cause):
    with pytest.raises(FondlyError, match=f"line 3: .*{cause}"):
        read(f"video;label;start;end\na.mp4;partying;0;1\n{row}\n")


def test_another_encoding_names_the_fix(read):
    with pytest.raises(FondlyError, match="CSV UTF-8"):
        read("video,label,start,end\nfête.mp4,partying,1,2", "cp1252")


def test_interest_is_the_wearer_s_label_alone(read):
    rows = "video,label,start,end,wearer\na,interested,1,2,no\na,interested,3,4,yes\na,partying,5,6,no"
    assert [span[2] for span in read(rows)] == [3, 5]


def test_partying_is_true_if_anyone_says_so():
    spans = [Span("a", "partying", *times) for times in ((1, 3), (2.4, 4.2), (6.1, 6.2))]
    assert per_second([*spans, Span("a", "interested", 0, 8)], "partying", 8).tolist() == [
        0,
        1,
        1,
        1,
        0,
        0,
        1,
        0,
    ]


@given(st.integers(0, 432_000), st.sampled_from(".,"))
def test_every_way_of_writing_a_time_agrees(tenths, mark):
    seconds, tail = tenths // 10, f"{mark}{tenths % 10}"
    forms = (
        seconds,
        f"{seconds // 60}:{seconds % 60:02}",
        f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}",
    )
    assert [parse_time(f"{form}{tail}") for form in forms] == pytest.approx([tenths / 10] * 3)


@given(name=st.text("ab ,;\"'é#%", max_size=8), delimiter=st.sampled_from(",;\t"), start=st.integers(0, 999))
def test_any_file_name_survives(read, name, delimiter, start):
    out = io.StringIO()
    rows = [("video", "label", "start", "end"), (f"x{name}.mp4", "others", start, start + 1)]
    csv.writer(out, delimiter=delimiter).writerows(rows)
    assert read(out.getvalue()) == [(f"x{name}.mp4", "others", start, start + 1)]


@given(text=st.text(max_size=40))
def test_any_text_gives_spans_or_a_message(read, text):
    try:
        outcome = read(f"video,label,start,end\n{text},partying,1,2\n")
    except FondlyError as error:
        outcome = str(error)
    assert outcome
