"""A library filled through the selection stage with made-up results, so that no model has to run."""

import io
import itertools
import zlib
from datetime import datetime

import numpy as np
from PIL import Image

from fondly import keys
from fondly.catalogue import items, ledger
from fondly.catalogue.computed import locations
from fondly.catalogue.entered import portraits
from fondly.catalogue.owed import ledger as owed
from fondly.diary.pages import Question, read_pages
from fondly.diary.span import Span
from fondly.events.results import Face, Picture, Quality, Still
from fondly.events.work import Job, PictureAnalyzed, StillsCut
from fondly.expressions import EMOTIONS
from fondly.flow import BY_NAME
from fondly.people import corrections, members, naming
from fondly.selection.upkeep import Upkeep
from fondly.vision import likeness
from fondly.vision.limits import DLIB as EMBEDDER

GOOD = {"sharpness": 0.8, "exposure": 0.9, "level": 1.0, "detail": 0.8, "photographic": 1.0}


def seeded(text):
    return np.random.default_rng(zlib.crc32(str(text).encode()))


def scene(name):
    coarse = seeded(name).integers(0, 255, (9, 12, 3), dtype=np.uint8)
    return Image.fromarray(coarse).resize((320, 240), Image.Resampling.BICUBIC)


def embedding(who):
    """Different people are far apart, and "Ada, older" is a little too far from "Ada" to be matched."""
    name, changed, _ = str(who).partition(",")
    vector = seeded(name).normal(size=128) + 0.5 * bool(changed) * seeded(who).normal(size=128)
    return (0.8 * vector / np.linalg.norm(vector)).astype("<f4")


def scores(emotion, strength=0.94):
    return tuple(strength if name == emotion else (1 - strength) / 6 for name in EMOTIONS)


def face(position=0):
    return Face(
        box=(100 + 400 * position, 200, 300, 300), confidence=0.95, sharpness=0.8, frontal=0.9, whole=1.0
    )


class Household:
    def __init__(self, ports):
        self.ports, self.catalogue, self.store, self.settings = (
            ports,
            ports.catalogue,
            ports.store,
            ports.settings,
        )
        self._numbers = itertools.count()
        self._looks = {}

    def add(self, taken, kind="photo", *, uploaded=False, **columns):
        """An item as ingest leaves it."""
        number = next(self._numbers)
        item = keys.short_hash(f"item {number}")
        ref = f"originals/{item[:2]}/{item}/original" if uploaded else f"file:///pictures/{number}"
        if uploaded:
            self.store.put(ref, f"original {number}".encode())
        where = {"path": f"/pictures/{number}", "ref": ref, "size": 1000}
        dated = {
            "captured": datetime.fromisoformat(taken),
            "captured_has_time": True,
            "captured_source": "exif",
        }
        with self.catalogue.write() as db:
            items.add(db, item, kind=kind, **where | dated | columns)
            found = {"id": item, "item": item, "modified_ns": 0, "outcome": "imported", "uploaded": uploaded}
            db.execute(locations.insert().values(where | found))
        return item

    def photo(self, taken, people=None, *, look=None, quality=None, size=(2000, 1500), **columns):
        """`people` maps who is in it to their expression. Photos with one `look` show the same view."""
        item = self.add(taken, **columns)
        self._looks[item] = {"people": people, "look": look, "quality": quality, "size": size}
        self.analyse(item)
        return item

    def video(self, taken, stills, **columns):
        """Returns the video and its stills. `stills` maps seconds to who is in the frame."""
        video = self.add(taken, "video", **columns)
        return video, self.cut(video, stills)

    def cut(self, video, stills):
        found = [
            Still(
                seconds=at,
                key=keys.still(video, at),
                score=0.8,
                partying=0.9,
                interest=0.7,
                reasons=("laughter",),
            )
            for at in stills
        ]
        for still in found:
            self.store.put(still.key, b"still")
        self.record(StillsCut(job=self.job(video), stills=found, model="test", remark=None))
        ids = [keys.still_id(video, at) for at in stills]
        for item, people in zip(ids, stills.values(), strict=True):
            self._looks[item] = {"people": people}
            with self.catalogue.read() as db:
                waiting = ledger.owes(db, item)
            if waiting:
                self.analyse(item)
        return ids

    def analyse(self, item):
        self.record(self.result(item, **self._looks.get(item, {})))

    def result(self, item, people=None, look=None, quality=None, size=(2000, 1500)):
        """What the faces and emotion stages would leave."""
        people, job, view = people or {}, self.job(item), scene(look or item)
        jpeg, vectors = io.BytesIO(), io.BytesIO()
        view.save(jpeg, "JPEG")
        self.store.put(keys.preview(item), jpeg.getvalue())
        np.savez(vectors, embeddings=[embedding(who) for who in people])
        if people:
            self.store.put(job.scratch("faces.npz"), vectors.getvalue())
        picture = Picture(
            width=size[0],
            height=size[1],
            quality=Quality(**GOOD | (quality or {})),
            fingerprint=likeness.fingerprint(np.asarray(view)),
            faces=[face(position) for position in range(len(people))],
            detector="test",
            embedder=EMBEDDER,
        )
        return PictureAnalyzed(
            job=job,
            picture=picture,
            faces_key=job.scratch("faces.npz") if people else None,
            scores=[scores(emotion) for emotion in people.values()],
            classifier="test",
        )

    def correct(self, item, position, verdict, value):
        self.edit(corrections.correct, self.settings, [(item, position)], verdict, value)

    def job(self, item):
        with self.catalogue.read() as db:
            return Job(
                item=item,
                generation=db.execute(owed.select().filter_by(item=item)).one().generation,
                attempt=1,
            )

    def record(self, event):
        BY_NAME["selection"].call(event, self.ports)

    def register(self, name):
        with self.catalogue.write() as db:
            person = members.ensure(db, name)
            reference = {"jpeg": b"portrait", "embedder": EMBEDDER, "embedding": embedding(name).tobytes()}
            db.execute(portraits.insert().values(id=person, person=person, **reference))
            naming.mark_stale(db)
        self.settle()
        return person

    def edit(self, function, *arguments, **options):
        with self.catalogue.write() as db:
            return function(db, *arguments, **options)

    def ask(self, function, *arguments, **options):
        with self.catalogue.read() as db:
            return function(db, *arguments, **options)

    def settle(self):
        Upkeep(self.ports).finish()

    def pages(self, when=None, *audience, **question):
        return self.ask(read_pages, Span.parse(when), Question(**question), *audience)

    def picks(self, when=None, *audience, **question):
        return [
            entry.media.row.id for page in self.pages(when, *audience, **question) for entry in page.pictures
        ]
