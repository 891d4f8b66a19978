"""A made-up library of a real one's size: rows for analysed pictures, and an empty file for each."""

import os
import time
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import sqlalchemy as sa

from fondly.catalogue import days
from fondly.catalogue.computed import faces, items, likenesses, locations
from fondly.catalogue.entered import portraits
from fondly.catalogue.owed import ledger
from fondly.events.results import Face, Quality
from fondly.intake.folders import add_paths
from fondly.people import members, naming
from fondly.selection.upkeep import Upkeep
from fondly.vision import likeness
from fondly.vision.limits import DLIB
from fondly.wiring import Ports

A_DAY, FACES, FAMILY = 25, 3, 5
LAST_DAY = datetime(2024, 12, 31, 8)
QUALITY = Quality(sharpness=0.8, exposure=0.8, level=1, detail=0.7, photographic=1).model_dump()


def fill(ports: Ports, folder: Path, pictures: int, unregistered: np.ndarray) -> None:
    """Two faces in three are family. The last of the family looks like `unregistered`, and has no name yet.

    One member is hidden, since that is the costly case for the visibility rule.
    """
    rng = np.random.default_rng(0)
    looks = np.vstack([rng.normal(size=(FAMILY - 1, 128)), unregistered])
    looks /= np.linalg.norm(looks, axis=1, keepdims=True)
    for number in range(pictures):
        (file := folder / f"{number // 1000:03}" / f"IMG_{number:06}.jpg").parent.mkdir(
            parents=True, exist_ok=True
        )
        file.write_bytes(b".")
        os.utime(file, (0, time.time() - 86_400))
    add_paths([folder], catalogue=ports.catalogue, store=ports.store, settings=ports.settings, batch="large")
    with ports.catalogue.write() as db:
        db.execute(ledger.delete())
        db.execute(locations.update().values(item=locations.c.id, outcome="imported"))
        found = db.execute(sa.select(locations).order_by(locations.c.path)).all()
        for start in range(0, pictures, 5000):
            rows = [_item(location, start + n, rng) for n, location in enumerate(found[start : start + 5000])]
            db.execute(items.insert(), rows)
            db.execute(faces.insert(), [face for row in rows for face in _faces(row["id"], looks, rng)])
            keys = [
                {"item": row["id"], "key": rng.bytes(8).hex()} for row in rows for _ in range(likeness.KEYS)
            ]
            db.execute(likenesses.insert(), keys)
            days.touch(db, [row["day"] for row in rows])
        for number, look in enumerate(looks[:-1].astype("<f4"), start=1):
            person = members.ensure(db, f"Member {number}")
            db.execute(
                portraits.insert().values(
                    id=person, person=person, jpeg=b"", embedder=DLIB, embedding=look.tobytes()
                )
            )
        members.set_hidden(db, members.ensure(db, "Member 1"), True)
        naming.mark_stale(db)
    Upkeep(ports).finish()


def _item(location: sa.Row, number: int, rng: np.random.Generator) -> dict:
    taken = LAST_DAY - timedelta(days=number // A_DAY) + timedelta(hours=12 * rng.random())
    return {
        **{
            "id": location.id,
            "moment": location.id,
            "kind": "photo",
            "path": location.path,
            "ref": location.ref,
        },
        **{"captured": taken, "captured_source": "exif", "captured_has_time": True, "status": "done"},
        **{"taken": taken, "day": taken.date(), "date_source": "exif", "has_time": True, "quality": QUALITY},
        **{
            "width": 4032,
            "height": 3024,
            "fingerprint": rng.bytes(likeness.SIDE**2 + 2 * likeness.TINT_SIDE**2).hex(),
        },
    }


def _faces(item: str, looks: np.ndarray, rng: np.random.Generator) -> list[dict]:
    family = looks[rng.permutation(FAMILY)[: FACES - 1]] + rng.normal(scale=0.015, size=(FACES - 1, 128))
    return [
        {
            **{"item": item, "position": n, "embedder": DLIB, "embedding": embedding.astype("<f4").tobytes()},
            "face": Face(
                box=(900 * n, 900, 500, 500), confidence=0.9, sharpness=0.8, frontal=0.9, whole=1
            ).model_dump(),
            "scores": rng.dirichlet([0.1, 0.1, 0.1, 1, 1, 0.1, 0.2]).tolist(),
        }
        for n, embedding in enumerate([*family, rng.normal(size=128)])
    ]
