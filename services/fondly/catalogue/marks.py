"""The spans of video that members marked, for training."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from fondly.catalogue import entered


def spans(db: sa.Connection) -> Sequence[sa.Row[Any]]:
    """Rows of (video, kind, start, end), in seconds."""
    span = entered.spans.c
    return db.execute(
        sa.select(span.video, span.kind, span.start, span.end).order_by(span.video, span.start)
    ).all()
