"""Adding a still. Its id comes from its video and its time, so it survives reprocessing."""

import sqlalchemy as sa

from fondly import keys
from fondly.catalogue import items
from fondly.catalogue.columns import Row
from fondly.catalogue.computed import items as table
from fondly.events.results import Still

STANDING = -10  # in a Live Photo, the photo is shown and not a frame of its video
INHERITED = ("path", "private_to", "utc_offset", "latitude", "longitude", "camera")
DATED = ("captured", "captured_has_time", "captured_source")


def add_still(db: sa.Connection, video: Row, still: Still) -> str:
    item = keys.still_id(video.id, still.seconds)
    highlight = still.model_dump(exclude={"seconds", "key"})
    if not db.execute(table.update().where(table.c.id == item).values(highlight=highlight)).rowcount:
        inherited = {name: getattr(video, name) for name in INHERITED + DATED}
        own = {"video": video.id, "seconds": still.seconds, "highlight": highlight, "standing": STANDING}
        items.add(db, item, kind="still", ref=still.key, **own, **inherited)
        items.join(db, video.id)
    return item
