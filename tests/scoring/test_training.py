import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier

from fondly.scoring import estimators
from fondly.scoring.forest import Forest
from fondly.training.moments import fitting, subset


def test_our_arrays_vote_as_scikit_learn_s_trees_do():
    rng = np.random.default_rng(0)
    table, features = rng.normal(size=(2500, 12)).astype(np.float32), [1, 4, 9]
    labels = table[:, 4] + table[:, 9] + rng.normal(size=2500) > 0
    model = RandomForestClassifier(15, min_samples_leaf=3, random_state=0).fit(
        table[:300, features], labels[:300]
    )
    votes = np.mean([tree.predict(table[:, features]) for tree in model.estimators_], axis=0)
    stored = fitting.as_arrays(model, features).to_bytes()
    assert Forest.from_bytes(stored).likelihood(table) == pytest.approx(votes)


def test_undersampling_keeps_the_rare_class_whole():
    labels = np.arange(100) % 10 == 0
    rows = fitting.undersample(labels)
    assert (len(set(rows)), labels[rows].sum()) == (20, 10)


def test_hall_s_formulas_by_hand():
    a, b = np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1])
    assert (subset.symmetrical_uncertainty(a, b), subset.symmetrical_uncertainty(a, 1 - a)) == (0, 1)
    assert subset.symmetrical_uncertainty(a, np.arange(4)) == pytest.approx(2 / 3)
    among = np.array([[1, 0.5], [0.5, 1]])
    assert subset.subset_merit(np.array([0.6, 0.4]), among, [0, 1]) == pytest.approx(1 / 3**0.5)


def test_selection_drops_noise_and_copies():
    table = np.random.default_rng(0).normal(size=(2000, 5)).astype(np.float32)
    table[:, 3] = table[:, 1] * 2
    assert subset.select_features(table, table[:, 1] + table[:, 4] > 0) in ([1, 4], [3, 4])


def test_the_shipped_forests_hear_a_burst_and_see_stillness():
    partying, interested = (one.forest for one in estimators.load_estimators(None))
    levels = np.array([10, 10, 2, 2, 1, 1, *[0] * 6], np.float32)
    assert (partying.likelihood(np.stack([levels * 0.01, levels * 0.5])) > 0.5).tolist() == [False, True]
    change = np.array([4, 4, 4, 2, 2, 2, *[0] * 6], np.float32)
    assert (interested.likelihood(np.stack([change * 0.01, change * 0.6])) > 0.5).tolist() == [True, False]
