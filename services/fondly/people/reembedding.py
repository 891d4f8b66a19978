"""Keeping members' portraits usable after the embedding model is swapped."""

import io

import sqlalchemy as sa

from fondly.catalogue.entered import portraits
from fondly.people import naming
from fondly.vision.limits import DLIB
from fondly.wiring import Ports


def embed_portraits_again(ports: Ports) -> None:
    """Loads no model unless there is a portrait that may need it."""
    shipped = ports.settings.embedding_model is None and ports.settings.face_backend == "onnx"
    with ports.catalogue.read() as db:
        if db.scalar(sa.select(portraits.c.id).limit(1)) is None:
            return
        embedder = DLIB if shipped else ports.finder.embedder_name
        outdated = db.execute(portraits.select().where(portraits.c.embedder != embedder)).all()
    for portrait in outdated:
        from fondly.media.photo import open_photo
        from fondly.people.registering import PORTRAIT

        found = ports.finder.find(open_photo(io.BytesIO(portrait.jpeg), PORTRAIT), as_reference=True)
        if found.faces:
            with ports.catalogue.write() as db:
                again = {"embedder": embedder, "embedding": found.embeddings[0].astype("<f4").tobytes()}
                db.execute(portraits.update().where(portraits.c.id == portrait.id).values(again))
                naming.mark_stale(db)
