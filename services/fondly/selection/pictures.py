"""Recording an analysed photo or still."""

import io

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from fondly.catalogue import days, outbox
from fondly.catalogue.computed import faces, items
from fondly.events import public, work
from fondly.people import corrections, naming
from fondly.ports.store import Store
from fondly.selection.copies import join_copies
from fondly.settings import Settings

_UPDATE = items.update().where(items.c.id == sa.bindparam("item")).returning(items)
_CLEAR = faces.delete().where(faces.c.item == sa.bindparam("item"))


def read_embeddings(event: work.PictureAnalyzed, store: Store) -> NDArray[np.float32] | None:
    if event.faces_key is None:
        return None
    return np.asarray(np.load(io.BytesIO(store.get(event.faces_key)))["embeddings"], dtype="<f4")


def record_picture(
    db: sa.Connection, event: work.PictureAnalyzed, embeddings: NDArray[np.float32] | None, settings: Settings
) -> None:
    picture, item = event.picture, event.job.item
    results = {
        "status": "done",
        "width": picture.width,
        "height": picture.height,
        "quality": picture.quality.model_dump(),
        "fingerprint": picture.fingerprint,
        "models": {
            "detector": picture.detector,
            "embedder": picture.embedder,
            "classifier": event.classifier,
        },
    }
    row = db.execute(_UPDATE, results | {"item": item}).one()
    db.execute(_CLEAR, {"item": item})
    if embeddings is not None:
        found = zip(picture.faces, event.scores, embeddings, strict=True)
        rows = [
            {"position": n, "face": face.model_dump(), "scores": scores, "embedding": embedding.tobytes()}
            for n, (face, scores, embedding) in enumerate(found)
        ]
        db.execute(faces.insert().values(item=item, embedder=picture.embedder), rows)
        corrections.apply(db, item)
        naming.name_faces(db, settings, items.c.id == item)
    if row.kind == "photo":
        join_copies(db, row)
    days.touch(db, [row.day])
    outbox.emit(
        db, public.PictureAnalyzed(media_id=item, kind=row.kind, date=row.day, faces=len(picture.faces))
    )
