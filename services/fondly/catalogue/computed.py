"""What Fondly worked out. A location holds an item (some content), and several items can be one moment."""

from sqlalchemy import BigInteger, Column, Date, DateTime, Double, Index, Integer, LargeBinary, Table, Text

from fondly.catalogue.columns import Id, Json, belongs_to, flag, metadata

locations = Table(
    "locations",
    metadata,
    Column("id", Id, primary_key=True),
    Column("path", Text, nullable=False),  # as people know it; for an upload, its name
    Column("ref", Text, nullable=False),  # what `Store.open` takes
    Column("stem", Text, index=True),  # shared by files that may be companions
    Column("size", BigInteger, nullable=False),
    Column("modified_ns", BigInteger, nullable=False),
    Column("hints", Json),  # what sidecars and the sender said about it
    Column("batch", Id, index=True),  # the import or upload that last brought it in
    Column("owner", Id),  # the account that uploaded it
    Column("private_to", Id),
    flag("uploaded"),  # our copy may be the only one
    flag("missing"),
    Column("item", Id, index=True),
    Column("outcome", Text, nullable=False, default="pending"),  # or imported, duplicate, skipped, failed
    Column("code", Text),
    Column("reason", Text),
)

items = Table(
    "items",
    metadata,
    Column("id", Id, primary_key=True),
    Column("kind", Text, nullable=False),  # photo, video or still
    Column("moment", Id, nullable=False, index=True),
    Column(
        "standing", Integer, nullable=False, default=0
    ),  # in a moment the highest is shown: an edit, not RAW
    Column("companion_key", Text, index=True),  # an id that a camera writes into each file of one moment
    Column("path", Text, nullable=False),
    Column("ref", Text, nullable=False),
    Column("size", BigInteger),
    Column("private_to", Id),
    Column("video", Id, belongs_to("items.id"), index=True),  # a still's video
    Column("seconds", Double),  # a still's place in its video
    Column("captured", DateTime, nullable=False),  # the wall clock, as read from the file
    Column("captured_source", Text, nullable=False),
    flag("captured_has_time"),
    Column("taken", DateTime, nullable=False),  # the wall clock after people's corrections
    flag("has_time"),
    Column("day", Date, nullable=False),
    Column("utc_offset", Integer),  # minutes
    Column("date_source", Text, nullable=False),
    Column("latitude", Double),
    Column("longitude", Double),
    Column("camera", Text),
    Column("width", Integer),
    Column("height", Integer),
    Column("duration", Double),
    Column("status", Text, nullable=False, index=True),  # pending, done or failed
    Column("code", Text),
    Column("reason", Text),
    Column("quality", Json),  # set once a picture has a preview
    Column("fingerprint", Text),
    Column("highlight", Json),  # a still's score, likelihoods and reasons
    Column("models", Json),  # by role, the models that made these results
    Index(None, "day", "taken", "id"),
)

# Keys under which copies of one picture meet, so that finding a copy costs the same in any library.
likenesses = Table(
    "likenesses",
    metadata,
    Column("key", Text, primary_key=True),
    Column("item", Id, belongs_to("items.id"), primary_key=True, index=True),
)

faces = Table(
    "faces",
    metadata,
    Column("item", Id, belongs_to("items.id"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("face", Json, nullable=False),  # an `events.results.Face`
    Column("scores", Json, nullable=False),
    Column("corrected_emotion", Text),
    Column("embedder", Text, nullable=False),
    Column("embedding", LargeBinary),  # float32; gone once its person is forgotten
    Column("person", Id),
    flag("confirmed"),
    Column("rejected", Json),  # the members that it was said not to be
    Column("ask", Json),  # the members that it is too close to call between
    Index(None, "person", "item"),
    Index(None, "confirmed"),
)
_asking = faces.c.ask.is_not(None)
Index("ix_faces_asking", faces.c.item, sqlite_where=_asking, postgresql_where=_asking)

days = Table(
    "days",
    metadata,
    Column("day", Date, primary_key=True),
    Column("changed_at", Double, index=True),  # set while the picks are out of date
    Column("changes", Integer, nullable=False, default=0),
    Column("revision", Integer, nullable=False, default=0),
    Column("announced", Text, nullable=False, default=""),  # the ids of that revision's picks
    Column("mood", Text),
    Column("moments", Integer, nullable=False, default=0),
    Column("joy", Double, nullable=False, default=0.0),
    Column("crowd", Integer, nullable=False, default=0),
    Column("place", Text, index=True),  # the map cell where most of its pictures were taken
)

picks = Table(
    "picks",
    metadata,
    Column("item", Id, belongs_to("items.id"), primary_key=True),
    Column("day", Date, nullable=False, index=True),
    Column("merit", Double, nullable=False),
    Column("reasons", Json, nullable=False),
)
