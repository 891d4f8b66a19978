"""Events for subscribers: CloudEvents 1.0 that carry ids, dates, counts and outcome codes, and no names."""

import datetime
from typing import ClassVar, Generic, Literal, TypeVar

from pydantic import Field

from fondly.errors import Code
from fondly.events.results import Frozen

SUBJECT_PREFIX = "fondly.events."


class News(Frozen):
    name: ClassVar[str]


class MediaIngested(News):
    """A new photo or video entered the library."""

    name = "media.ingested"
    media_id: str
    kind: Literal["photo", "video"]
    date: datetime.date


class MediaFailed(News):
    """A file can't be used. The API gives the reason in words."""

    name = "media.failed"
    media_id: str
    stage: str
    code: Code


class PictureAnalyzed(News):
    """A photo or still has its preview, faces and expressions."""

    name = "picture.analyzed"
    media_id: str
    kind: Literal["photo", "still"]
    date: datetime.date
    faces: int


class HighlightsSelected(News):
    """The stills of a video were cut."""

    name = "highlights.selected"
    media_id: str
    still_ids: tuple[str, ...]


class DiaryUpdated(News):
    """A day settled with different picks."""

    name = "diary.updated"
    date: datetime.date
    revision: int
    picture_ids: tuple[str, ...]


ALL_NEWS = (MediaIngested, MediaFailed, PictureAnalyzed, HighlightsSelected, DiaryUpdated)
Data = TypeVar("Data", bound=News)


class CloudEvent(Frozen, Generic[Data]):
    specversion: Literal["1.0"] = "1.0"
    id: str = Field(description="The same on every delivery of one event.")
    source: Literal["fondly"] = "fondly"
    type: str = Field(
        description="`fondly.`, the event's name and its version, as in `fondly.diary.updated.v1`."
    )
    time: datetime.datetime
    datacontenttype: Literal["application/json"] = "application/json"
    data: Data
