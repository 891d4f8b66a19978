"""Registering the people whom another program has named in a photo."""

import sqlalchemy as sa

from fondly.catalogue import days, traces
from fondly.catalogue.columns import Row
from fondly.catalogue.computed import faces
from fondly.catalogue.entered import face_corrections, people
from fondly.ingest.reading import Reading
from fondly.metadata.regions import named_boxes
from fondly.people import corrections, members


def register(db: sa.Connection, item: Row, reading: Reading) -> None:
    """What was said in Fondly about a face stands. No private photo adds a member, nor any a forgotten one."""
    if reading.kind != "photo" or not reading.facts.regions:
        return
    said = db.scalars(sa.select(face_corrections.c.box).filter_by(item=item.id)).all()
    # Our own sidecars repeat our matches, which must not come back as confirmed.
    matched = db.scalars(
        sa.select(people.c.name).join(faces, faces.c.person == people.c.id).where(faces.c.item == item.id)
    ).all()
    for name, box in named_boxes(reading.facts, reading.orientation, reading.width, reading.height):
        if name in matched or any(corrections.overlap(box, other) >= corrections.SAME_FACE for other in said):
            continue
        forgotten = traces.any_left(db, traces.of_name(members.tidy_name(name)))
        if members.find(db, name) or not (item.private_to or forgotten):
            corrections.note(db, item.id, box, "is", members.ensure(db, name))
    corrections.apply(db, item.id)
    days.touch(db, [item.day])
