import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.quality import identity
from fondly.settings import Settings
from fondly.vision.finder import load_finder
from fondly.vision.matching import Limits, Member, group_unnamed, limits_for, match

LIMITS = Limits(0.33)
TODAY = 738000


def at(*angles):
    """Embeddings on a circle, where the distance between near ones is about their angle."""
    return np.array([(np.cos(angle), np.sin(angle)) for angle in angles], np.float32).reshape(-1, 2)


def member(name, angle, born=None):
    return Member(name, at(angle, angle), [None, None], born)


def answers(faces, members, pictures=None, rejected=(), day=TODAY):
    pictures = np.arange(len(faces)) if pictures is None else np.array(pictures)
    matches = match(faces, pictures, np.full(len(faces), day), members, rejected, LIMITS)
    return [m.person or m.ask or None for m in matches]


def test_a_member_is_named_and_a_stranger_is_not():
    assert answers(at(0.2, 0.4), [Member("a", at(0), [None])]) == ["a", None]


def test_nothing_to_match():
    assert answers(at(0), []) == [None]
    assert answers(at(), [member("a", 0)]) == []


def test_the_length_of_an_embedding_does_not_matter():
    assert answers(at(0.2) * 3, [member("a", 0)]) == ["a"]


def test_close_members_are_asked_about_nearest_first():
    assert answers(at(0.11, 0.02), [member("a", 0), member("b", 0.2)]) == [("b", "a"), "a"]


def test_one_face_per_person_in_a_picture():
    assert answers(at(0.25, 0.05, 0.25), [member("a", 0)], pictures=[0, 0, 1]) == [None, "a", "a"]


def test_two_faces_equally_like_a_member_are_asked_about():
    assert answers(at(0.2, -0.21), [member("a", 0)], pictures=[0, 0]) == [("a",), ("a",)]


def test_a_rejected_member_is_neither_named_nor_asked_about():
    members = [member("a", 0), member("b", 0.2)]
    assert answers(at(0.1, -0.2), members, rejected=[(0, "a"), (1, "a"), (1, "gone")]) == ["b", None]


def test_nobody_is_matched_before_their_birth():
    assert answers(at(0), [member("a", 0, born=TODAY + 1)]) == [None]
    assert answers(at(0), [member("a", 0, born=TODAY)]) == ["a"]


def test_a_child_is_followed_as_they_grow():
    child = Member("a", at(0, 1), [TODAY + 200, TODAY + 2500], born=TODAY)
    assert answers(at(0, 1), [child], day=TODAY + 250) == ["a", None]
    assert answers(at(0, 1), [child], day=TODAY + 2600) == [None, "a"]


def test_unrecognisable_faces_match_nobody_and_form_no_group():
    blank = np.zeros((4, 2), np.float32)
    assert answers(blank, [Member("a", blank[:1], [None]), member("b", 0)]) == [None] * 4
    assert group_unnamed(blank, np.arange(4), LIMITS) == []


def test_another_models_faces_match_nobody():
    limits = limits_for("gone@12345678", Settings())
    assert match(at(0), np.zeros(1, int), np.ones(1, int), [member("a", 0)], [], limits)[0].person is None
    assert group_unnamed(at(0, 0, 0), np.arange(3), limits) == []


ANGLES = st.floats(0, 1.5)


@given(
    st.lists(st.tuples(ANGLES, st.integers(0, 2), st.sampled_from("abc"))), st.tuples(ANGLES, ANGLES, ANGLES)
)
def test_the_rules_hold_for_any_faces(faces, references):
    members = [member(name, angle) for name, angle in zip("abc", references, strict=True)]
    rejected = [(index, face[2]) for index, face in enumerate(faces)]
    given_names = answers(at(*(f[0] for f in faces)), members, [f[1] for f in faces], rejected)
    named = [(f[1], name) for f, name in zip(faces, given_names, strict=True) if isinstance(name, str)]
    assert len(set(named)) == len(named)
    assert not any(face[2] in (answer or ()) for face, answer in zip(faces, given_names, strict=True))


def test_recurring_faces_are_grouped_largest_first():
    faces = at(2, 2.1, 1.9, 0, 0.1, -0.1, 0.05, 4, 4.1)
    assert [sorted(group) for group in group_unnamed(faces, np.arange(9), LIMITS)] == [
        [3, 4, 5, 6],
        [0, 1, 2],
    ]


def test_a_group_holds_one_face_of_a_picture():
    (group,) = group_unnamed(at(0, 0, 0, 0.2), np.array([0, 1, 2, 2]), LIMITS)
    assert sorted(group) == [0, 1, 2]


def test_a_chain_of_look_alikes_is_not_one_person():
    angles = np.arange(0, 2, 0.1)
    assert all(np.ptp(angles[group]) < 0.61 for group in group_unnamed(at(*angles), np.arange(20), LIMITS))


@pytest.mark.usefixtures("data")
def test_real_members_are_found_and_real_strangers_left_alone():
    settings = Settings()
    finder = load_finder(settings)
    faces = identity.lfw(finder, step=6)
    names = identity.trial(faces, limits_for(finder.embedder_name, settings), references=3, seed=0)
    assert (names == faces.people)[faces.enrolled & (names != "-")].mean() > 0.85
    assert (names != "")[~faces.enrolled].sum() <= 1
