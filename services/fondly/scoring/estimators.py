"""The paper's two estimators: the shipped forests, or those a household trained and adopted."""

import hashlib
from functools import lru_cache
from importlib import resources
from typing import Literal, NamedTuple

from fondly.errors import MissingObject
from fondly.ports.store import Store
from fondly.scoring.forest import Forest

Kind = Literal["partying", "interested"]
KINDS: tuple[Kind, ...] = ("partying", "interested")
ADOPTED = "models/moments/"


class Estimator(NamedTuple):
    forest: Forest
    name: str
    adopted: bool


class Estimators(NamedTuple):
    partying: Estimator
    interested: Estimator


def load_estimators(store: Store | None) -> Estimators:
    """The store is asked every time, so that all replicas follow an adoption at once."""
    return Estimators(*(_adopted(store, kind) or _shipped(kind) for kind in KINDS))


def adopt(store: Store, kind: Kind, forest: Forest) -> None:
    store.put(f"{ADOPTED}{kind}.npz", forest.to_bytes())


def go_back(store: Store) -> None:
    store.delete(ADOPTED)


def _adopted(store: Store | None, kind: Kind) -> Estimator | None:
    try:
        return _parsed(store.get(f"{ADOPTED}{kind}.npz"), kind, adopted=True) if store else None
    except MissingObject:
        return None


def _shipped(kind: Kind) -> Estimator:
    return _parsed((resources.files(__package__) / f"{kind}.npz").read_bytes(), kind, adopted=False)


@lru_cache(maxsize=4)
def _parsed(data: bytes, kind: Kind, *, adopted: bool) -> Estimator:
    name = f"{kind}-{'household' if adopted else 'shipped'}-{hashlib.sha256(data).hexdigest()[:8]}"
    return Estimator(Forest.from_bytes(data), name, adopted)
