import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fondly.errors import FondlyError
from fondly.expressions import EMOTIONS
from fondly.training.emotion.labelled import read_labels
from fondly.training.emotion.sets import divide


def listed(folder, text, encoding="utf-8"):
    (folder / "labels.csv").write_bytes(text.encode(encoding))
    return read_labels(folder)


@given(
    st.lists(st.tuples(st.text("aé;,\"' 😀", max_size=8), st.sampled_from(EMOTIONS)), min_size=1),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_a_listing_reads_the_same_however_it_was_saved(tmp_path_factory, rows, delimiter, encoding, end):
    folder = tmp_path_factory.mktemp("labels")
    rows = [(f"x{name}.jpg", label) for name, label in rows]
    with (folder / "labels.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter, lineterminator=end).writerows(
            [("File", "Label"), *rows, ("", "")]
        )
    assert [(face.path.name, EMOTIONS[face.label]) for face in read_labels(folder)] == rows


def test_votes_become_shares_and_contempt_is_left_out(tmp_path):
    text = "Our faces\nfile,label,Votes Anger,votes_fear,votes_contempt\na,Angry,6,2,2\nb,contempt,0,0,9\nc,sad,,,\n"
    voted, plain = listed(tmp_path, text)
    assert voted.votes.tolist() == [0.75, 0, 0.25, 0, 0, 0, 0]
    assert plain.votes.tolist() == [0, 0, 0, 0, 0, 1, 0]


@pytest.mark.parametrize(
    ("text", "encoding", "message"),
    [
        ("file,label\na,joy", "utf-8", "line 2: 'joy' is not one of"),
        ("file,label\na", "utf-8", "line 2"),
        ("a.jpg,anger", "utf-8", "needs a heading row"),
        ("", "utf-8", "needs a heading row"),
        ("file,label\n", "utf-8", "no labelled faces"),
        ("file,label,votes_fear\na,fear,-1", "utf-8", "line 2: votes"),
        ("file,label,votes_fear\na,fear,many", "utf-8", "line 2: votes"),
        ("file,label\né,fear", "cp1252", "not UTF-8"),
        ("file,label\na,fear", "utf-16", "not UTF-8"),
    ],
)
def test_a_fault_is_named(tmp_path, text, encoding, message):
    with pytest.raises(FondlyError, match=message):
        listed(tmp_path, text, encoding)


def test_sub_folders_are_split_seventy_ten_twenty(tmp_path):
    for label in ("Happy", "sadness", "@eaDir"):
        (tmp_path / label).mkdir()
        for name in (*range(20), ".DS_Store"):
            (tmp_path / label / f"{name}").touch()
    parts = divide(tmp_path, None, None, None, seed=0)
    assert [np.bincount([face.label for face in part])[[3, 5]].tolist() for part in parts] == [
        [14, 14],
        [2, 2],
        [4, 4],
    ]
    assert len({face.path for part in parts for face in part}) == 40
    assert [len(part) for part in divide(tmp_path, tmp_path, tmp_path, 50, seed=0)] == [35, 5, 10]
