"""Saving any frame of a video as a still."""

from fondly import keys
from fondly.catalogue import items
from fondly.catalogue.entered import marks
from fondly.catalogue.stills import add_still
from fondly.edits.marking import set_mark
from fondly.errors import FondlyError
from fondly.events.results import Still
from fondly.wiring import Ports


def save_frame(ports: Ports, video: str, seconds: float, jpeg: bytes) -> str:
    """Takes the frame from `media.frames.frame_jpeg`. Returns the still's id; it is analysed like a photo."""
    seconds = round(seconds, 3)
    key = keys.still(video, seconds)
    still = Still(
        seconds=seconds, key=key, score=1.0, partying=0.0, interest=0.0, reasons=("saved from a video",)
    )
    with ports.catalogue.write() as db:
        row = items.find(db, video)
        if row is None or row.kind != "video":
            raise FondlyError("That video is no longer there.")
        ports.store.put(key, jpeg)
        item = add_still(db, row, still)
        db.execute(marks.delete().where(marks.c.mark == "deleted", marks.c.item == item))
        set_mark(db, item, "saved", True)
    return item
