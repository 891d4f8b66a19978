import numpy as np
import pytest

from fondly.expressions import EMOTIONS
from fondly.ranking import redes
from fondly.ranking.clusters import diary_size
from fondly.ranking.methods import METHODS
from tests.ranking.made_up import candidate, ids

NOBODY = frozenset()


@pytest.mark.parametrize(("photos", "k"), [(1, 1), (4, 1), (5, 2), (12, 2), (13, 3), (50, 5), (200, 10)])
def test_k_is_the_rounded_root_of_half_the_photos(photos, k):
    assert diary_size(photos) == k


def test_every_named_method_has_a_rule():
    assert set(METHODS) == {"best", *redes.RULES}


@pytest.fixture
def day():
    """Smiles in the morning and the evening, and tears at noon; the middle of each three is its centre."""
    spells = (("morning", 0, "happiness"), ("noon", 300, "sadness"), ("evening", 600, "happiness"))
    return [
        candidate(f"{name} {n}", start + 10 * n, {"a": emotion}, strength=strength)
        for name, start, emotion in spells
        for n, strength in enumerate((0.80, 0.85, 0.90) if name == "morning" else (0.70, 0.75, 0.80))
    ]


def test_redes_picks_the_photo_nearest_each_centre_of_time_and_emotion(day):
    assert ids(redes.select("redes", day, NOBODY, 3)) == ["morning 1", "noon 1", "evening 1"]
    assert len(redes.select("redes", day, NOBODY, None)) == 2


def test_the_baselines(day):
    assert ids(redes.select("time", day, NOBODY, 3)) == ["morning 1", "noon 1", "evening 1"]
    assert ids(redes.select("redes-emotion", day, NOBODY, 2)) == ["morning 0", "noon 1"]
    assert ids(redes.select("max-emotion", day, NOBODY, 2)) == ["morning 1", "morning 2"]


def test_whose_faces_count():
    photo = candidate("p", 0, {"Ada": "happiness", "Bo": "sadness", "stranger": "anger"}, strength=1.0)

    def scored(*users):
        found = redes.user_scores(photo, frozenset(users))
        return None if found is None else {EMOTIONS[i]: round(found[i], 2) for i in np.flatnonzero(found)}

    assert scored("Ada") == {"happiness": 1}
    assert scored("Ada", "Bo") == {"happiness": 0.5, "sadness": 0.5}
    assert scored() == {"happiness": 0.33, "sadness": 0.33, "anger": 0.33}
    assert scored("Cy") is None
    assert redes.select("redes", [candidate("view", 0)], NOBODY, None) == []


@pytest.mark.parametrize("method", redes.RULES)
def test_identical_photos_still_give_k_different_picks(method):
    same = [candidate(str(n), 0, {"a": "neutral"}) for n in range(8)]
    assert len(set(ids(redes.select(method, same, NOBODY, 3)))) == 3
    assert len(redes.select(method, same, NOBODY, 99)) == 8
