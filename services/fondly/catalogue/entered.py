"""What people entered. No reprocessing touches these tables, and a backup holds them whole.

A row that names an item holds for that item's whole moment, so joining moments rewrites nothing here.
"""

from sqlalchemy import Column, Date, DateTime, Double, Integer, LargeBinary, Table, Text

from fondly.catalogue.columns import Id, Json, belongs_to, flag, metadata

people = Table(
    "people",
    metadata,
    Column("id", Id, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("born", Date),
    flag("hidden"),
)

# Faces that a member was registered from. The portrait is kept so that another model can embed it again.
portraits = Table(
    "portraits",
    metadata,
    Column("id", Id, primary_key=True),
    Column("person", Id, belongs_to("people.id"), nullable=False, index=True),
    Column("day", Date),
    Column("jpeg", LargeBinary, nullable=False),
    Column("embedder", Text, nullable=False),
    Column("embedding", LargeBinary, nullable=False),
)

face_corrections = Table(
    "face_corrections",
    metadata,
    Column("id", Id, primary_key=True),
    Column("item", Id, nullable=False, index=True),
    Column("box", Json, nullable=False),  # it applies to the face that overlaps this box
    Column("verdict", Text, nullable=False),  # is, is_not, expression or forgotten
    Column("value", Text, index=True),  # a person's id, or an expression
)

marks = Table(
    "marks",
    metadata,
    Column("mark", Text, primary_key=True),  # hidden, pinned, saved (a frame), trashed or deleted
    Column("item", Id, primary_key=True, index=True),
    Column("at", Double, nullable=False),
)

hidden_periods = Table(
    "hidden_periods",
    metadata,
    Column("first", Date, primary_key=True),
    Column("last", Date, primary_key=True),
)

date_corrections = Table(
    "date_corrections",
    metadata,
    Column("item", Id, primary_key=True),
    Column("taken", DateTime, nullable=False),
    flag("has_time"),
)

clock_shifts = Table(
    "clock_shifts",
    metadata,
    Column("camera", Text, primary_key=True),
    Column("seconds", Double, nullable=False),
)

ratings = Table(
    "ratings",
    metadata,
    Column("item", Id, primary_key=True),
    Column("rater", Id, primary_key=True),
    Column("stars", Integer, nullable=False),
)

# Blind ratings of what each selection method picked for one day.
method_ratings = Table(
    "method_ratings",
    metadata,
    Column("day", Date, primary_key=True),
    Column("rater", Id, primary_key=True),
    Column("method", Text, primary_key=True),
    Column("stars", Integer, nullable=False),
)

spans = Table(
    "spans",
    metadata,
    Column("id", Id, primary_key=True),
    Column("video", Id, nullable=False, index=True),
    Column("kind", Text, nullable=False),  # partying or interested
    Column("start", Double, nullable=False),
    Column("end", Double, nullable=False),
)

pages = Table(
    "pages",
    metadata,
    Column("day", Date, primary_key=True),
    Column("title", Text),
    Column("note", Text),
    flag("shared"),
    Column("kept", Json),  # the picks when someone last worked on the page; they no longer reshuffle
)

sources = Table(
    "sources",
    metadata,
    Column("id", Id, primary_key=True),
    Column("uri", Text, nullable=False),  # a watched folder
    Column("exclude", Json),
    Column("private_to", Id),
)

choices = Table(
    "choices",
    metadata,
    Column("name", Text, primary_key=True),  # such as the paused stages, or fitted ranking weights
    Column("value", Json),
)
