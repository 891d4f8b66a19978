import json
from datetime import date

import numpy as np
import pytest
from click.testing import CliRunner

from fondly.catalogue import choices
from fondly.cli import main
from fondly.diary.candidates import FITTED_WEIGHTS
from fondly.edits import marking
from fondly.ranking.merit import WEIGHTS
from fondly.ratings import fitting, statistics
from fondly.ratings.rated import Rated


def rated_by(taste, count=150):
    rng = np.random.default_rng(0)
    made = [dict(zip(WEIGHTS, rng.random(len(WEIGHTS)), strict=True)) for _ in range(count)]
    return [
        Rated(1 + 4 * taste(factors, rng), date(2024, 5, 1 + n % 20), 0.5, factors, {})
        for n, factors in enumerate(made)
    ]


def test_weights_are_used_only_if_they_win_on_days_held_out():
    scenery = fitting.fit(rated_by(lambda factors, rng: 0.8 * factors["scene"] + 0.2 * rng.random()))
    assert scenery.wins
    assert max(scenery.weights, key=scenery.weights.get) == "scene"
    assert not fitting.fit(rated_by(lambda factors, _: sum(WEIGHTS[n] * factors[n] for n in WEIGHTS))).wins
    assert not fitting.fit(rated_by(lambda _, rng: rng.random())).wins
    assert fitting.fit(rated_by(lambda factors, _: factors["scene"], 30)) is None


def test_methods_are_compared_as_worked_out_by_hand():
    """Means 4 and 2, each with variance 1: F = 6 / 1. The gaps 1, 3, 2 have mean 2 and deviation 1: t = 2 * sqrt(3)."""
    stars = {"best": (3, 4, 5), "time": (2, 1, 3)}
    found = {
        f["test"]: f for f in statistics.comparisons((n, m, s) for m in stars for n, s in enumerate(stars[m]))
    }
    assert found["anova"]["f"] == pytest.approx(6)
    assert found["paired t"]["t"] == pytest.approx(2 * 3**0.5)


def test_the_command_reports_and_adopts_a_household_taste(household):
    for n in range(fitting.ENOUGH):
        photo = household.photo(f"2024-05-{10 + n % 6} 10:{n:02}", {"a": "happiness"} if n % 5 < 2 else {})
        household.edit(marking.rate, photo, "r" * 32, 2 if n % 5 < 2 else 4)
    env = {"FONDLY_LIBRARY": str(household.settings.library)}
    result = CliRunner().invoke(main, ["evaluate", "ratings", "--json"], env=env, catch_exceptions=False)
    found = {f.get("score", f["test"]): f for f in map(json.loads, result.stdout.splitlines())}
    assert found["smiles"]["r"] == pytest.approx(-1)
    assert found["fit"]["used"] == "fitted"
    assert household.ask(choices.get, FITTED_WEIGHTS)["smiles"] == 0
