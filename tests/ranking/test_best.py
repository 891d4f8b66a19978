import pytest
from hypothesis import given
from hypothesis import strategies as st

from fondly.ranking import best
from fondly.ranking.character import Character, describe, stands_out
from fondly.ranking.merit import WEIGHTS
from tests.ranking.made_up import candidate, ids

SMILE = {"a": "happiness"}


def test_merit_follows_what_people_said_they_like():
    assert sum(WEIGHTS.values()) == pytest.approx(1)
    liked_first = [
        {"Ada": "happiness", "Bo": "happiness"},
        {"Ada": "happiness"},
        {"stranger": "happiness"},
        {"stranger": "neutral"},
        {"stranger": "sadness"},
        {},
    ]
    values = [candidate("p", 0, people).merit.value for people in liked_first]
    assert values == sorted(set(values), reverse=True)


def test_a_burst_gives_its_best_shot_and_says_so():
    burst = [
        candidate(f"shot {n}", n, SMILE, look="cake", sharpness=s) for n, s in enumerate((0.5, 0.9, 0.6))
    ]
    (pick,) = best.select(burst)
    assert pick.candidate.id == "shot 1"
    assert "the best of 3 similar shots" in pick.reasons


@pytest.mark.parametrize("junk", [{"photographic": 0.1}, {"exposure": 0.1}, {"detail": 0.0}])
def test_junk_is_never_picked_even_alone_unless_pinned(junk):
    assert best.select([candidate("junk", 0, **junk)]) == []
    assert ids(best.select([candidate("junk", 0, pinned=True, **junk)])) == ["junk"]


def test_a_soft_picture_is_picked_only_when_the_day_has_nothing_else():
    soft = candidate("soft", 0, SMILE, sharpness=0.2)
    assert ids(best.select([soft])) == ["soft"]
    assert ids(best.select([soft, candidate("view", 60)])) == ["view"]


def test_a_dull_evening_is_covered_beside_a_happy_morning():
    day = [candidate(f"morning {n}", n, SMILE) for n in range(12)] + [candidate("evening", 600)]
    assert "evening" in ids(best.select(day, 2))


def test_a_few_minutes_are_not_spread_as_if_they_were_a_day():
    smiles = [candidate(f"smile {n}", 0, SMILE) for n in range(4)]
    views = [candidate(f"view {n}", n) for n in range(1, 6)]
    assert [name.split()[0] for name in ids(best.select(smiles + views, 4))] == ["smile"] * 3 + ["view"]


def test_distress_is_not_sought_for_variety():
    day = [candidate(f"p{n}", 10 * n, {"a": "sadness" if n == 5 else "neutral"}) for n in range(12)]
    assert "p5" not in ids(best.select(day))


def test_a_member_who_is_in_one_plain_picture_is_shown():
    day = [
        candidate(f"p{n}", 10 * n, {"Bo": "neutral"} if n == 5 else {"Ada": "happiness"}) for n in range(20)
    ]
    for count in (None, 2):
        assert "p5" in ids(best.select(day, count))


shots = st.tuples(
    st.integers(0, 900),
    st.dictionaries(
        st.sampled_from(["Ada", "Bo", "Cy", "x"]), st.sampled_from(["happiness", "fear"]), max_size=3
    ),
    st.integers(1, 25),
    st.booleans(),
)


@given(st.lists(shots, max_size=30), st.none() | st.integers(1, 12))
def test_picks_are_distinct_sound_ordered_explained_and_repeatable(made, count):
    made = sorted(made, key=lambda shot: shot[0])
    day = [
        candidate(str(n), minute, people, look=look, photographic=float(real))
        for n, (minute, people, look, real) in enumerate(made)
    ]
    picks = best.select(day, count)
    looks = [made[int(item)][2] for item in ids(picks)]
    assert len(set(looks)) == len(looks)
    assert all(pick.reasons and pick.candidate.merit.flaw is None for pick in picks)
    assert [p.candidate.taken for p in picks] == sorted(p.candidate.taken for p in picks)
    if count:
        assert len(picks) == min(count, len({look for _, _, look, real in made if real}))
    assert picks == best.select(day, count)


def test_no_day_gets_a_negative_mood():
    moods = {
        feeling: describe([candidate("p", 0, {"a": feeling})]).mood
        for feeling in ("happiness", "anger", "sadness")
    }
    assert moods == {"happiness": "happiness", "anger": "neutral", "sadness": "neutral"}
    assert describe([candidate("view", 0)]).mood is None


def test_a_special_day_stands_out_from_this_household():
    party, quiet = Character("happiness", 40, 25.0, 9), Character("neutral", 4, 1.0, 2)
    assert len(stands_out(party, [quiet] * 10)) == 3
    assert (
        stands_out(party, [party] * 10) == stands_out(quiet, [quiet] * 10) == stands_out(party, [quiet]) == []
    )
