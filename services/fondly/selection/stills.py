"""Recording the stills of a video, each of which is then analysed like a photo."""

import sqlalchemy as sa

from fondly import keys
from fondly.catalogue import days, items, outbox
from fondly.catalogue.computed import items as table
from fondly.catalogue.entered import face_corrections, marks, pages, ratings
from fondly.catalogue.stills import add_still
from fondly.events.public import HighlightsSelected
from fondly.events.work import StillsCut


def record_stills(db: sa.Connection, event: StillsCut) -> list[str]:
    """Returns the stills that are not kept, whose objects can go."""
    done = {"status": "done", "reason": event.remark, "models": {"scoring": event.model}}
    video = db.execute(table.update().where(table.c.id == event.job.item).values(done).returning(table)).one()
    cut = {keys.still_id(video.id, still.seconds): still for still in event.stills}
    deleted = [item for item in cut if items.was_deleted(db, item)]
    kept = [add_still(db, video, still) for item, still in cut.items() if item not in deleted]
    outdated = _untouched(db, video.id) - set(kept)
    items.remove(db, outdated)
    days.touch(db, [video.day])
    outbox.emit(db, HighlightsSelected(media_id=video.id, still_ids=tuple(kept)))
    return [*deleted, *outdated]


def _untouched(db: sa.Connection, video: str) -> set[str]:
    """The video's stills that nobody has saved, marked, rated, corrected or kept on a page."""
    entered = [sa.exists().where(other.c.item == table.c.id) for other in (marks, ratings, face_corrections)]
    stills = db.execute(
        sa.select(table.c.id, table.c.day).where(table.c.video == video, ~sa.or_(*entered))
    ).all()
    on_pages = db.scalars(sa.select(pages.c.kept).where(pages.c.day.in_({still.day for still in stills})))
    return {still.id for still in stills} - {item for kept in on_pages for item in kept or ()}
