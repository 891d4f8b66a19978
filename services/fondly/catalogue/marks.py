"""The spans of video that members marked, for training."""

from collections.abc import Sequence

import sqlalchemy as sa

from fondly.catalogue import entered
from fondly.catalogue.columns import Row


def spans(db: sa.Connection) -> Sequence[Row]:
    """Rows of (video, kind, start, end), in seconds."""
    span = entered.spans.c
    return db.execute(
        sa.select(span.video, span.kind, span.start, span.end).order_by(span.video, span.start)
    ).all()
