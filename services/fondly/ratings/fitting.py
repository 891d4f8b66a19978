"""Fitting the ranking's weights to a household's ratings."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fondly.catalogue import choices, days
from fondly.catalogue.database import Catalogue
from fondly.diary.candidates import FITTED_WEIGHTS
from fondly.ranking.merit import WEIGHTS
from fondly.ratings.rated import Rated, rated_pictures

Vector = NDArray[np.float64]
ENOUGH = 60  # rated pictures: five for each weight
FOLDS = 5
PRIOR = 0.5  # the pull towards the shipped weights; it equals that of a dozen or so ratings
WINS_BY = 0.05  # in correlation. Less is noise, and a change of weights reshuffles the diary.
SHIPPED = np.array(list(WEIGHTS.values()))


class Fit(NamedTuple):
    weights: dict[str, float]
    fitted_r: float  # with the ratings of days that were held out
    shipped_r: float

    @property
    def wins(self) -> bool:
        return self.fitted_r >= max(self.shipped_r, 0.2) + WINS_BY


def fit(rated: Sequence[Rated]) -> Fit | None:
    """None without enough ratings, on enough days, that differ."""
    factors = np.array([[picture.factors[name] for name in WEIGHTS] for picture in rated])
    liking = np.array([(picture.stars - 1) / 4 for picture in rated])
    rated_days = sorted({picture.day for picture in rated})
    if len(rated) < ENOUGH or len(rated_days) < FOLDS or not np.ptp(liking):
        return None
    folds = np.array([rated_days.index(picture.day) % FOLDS for picture in rated])
    held_out = np.zeros(len(rated))
    for fold in range(FOLDS):
        held_out[folds == fold] = factors[folds == fold] @ _solve(
            factors[folds != fold], liking[folds != fold]
        )
    weights = dict(zip(WEIGHTS, _solve(factors, liking).round(2).tolist(), strict=True))
    fitted_r, shipped_r = np.nan_to_num(np.corrcoef([liking, held_out, factors @ SHIPPED])[0, 1:])
    return Fit(weights, float(fitted_r), float(shipped_r))


def refit(catalogue: Catalogue) -> Fit | None:
    """Uses the household's own weights from now on if they win, and the shipped ones if not."""
    with catalogue.read() as db:
        result = fit(rated_pictures(db))
        weights = result.weights if result and result.wins else None
        if weights == choices.get(db, FITTED_WEIGHTS):
            return result
    with catalogue.write() as db:
        choices.put(db, FITTED_WEIGHTS, weights)
        days.touch_all(db)
    return result


def _solve(factors: Vector, liking: Vector) -> Vector:
    """Ridge regression towards the shipped weights. None may be negative, and they sum to 1."""
    from scipy.optimize import nnls

    pull = PRIOR**0.5
    design = np.vstack([factors - factors.mean(axis=0), pull * np.eye(len(SHIPPED))])
    weights: Vector = nnls(design, np.concatenate([liking - liking.mean(), pull * SHIPPED]))[0]
    return weights / weights.sum() if weights.any() else SHIPPED
