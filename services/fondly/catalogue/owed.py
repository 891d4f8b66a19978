"""What is still to be done or to be told."""

from sqlalchemy import BigInteger, Column, Date, Double, Index, Integer, Table, Text

from fondly.catalogue.columns import Id, Json, Serial, metadata

ledger = Table(
    "ledger",
    metadata,
    Column("item", Id, primary_key=True),  # an item, or in the file lane a location
    Column("lane", Text, nullable=False),
    Column("ref", Text, nullable=False),
    Column("generation", BigInteger, nullable=False),
    Column("attempt", Integer, nullable=False),
    Column("recency", Double, nullable=False),  # the highest is sent first
    Column("day", Date, index=True),
    Column("sent_at", Double),
    Index(None, "lane", "sent_at", "recency"),
)

outbox = Table(
    "outbox",
    metadata,
    Column("position", Serial, primary_key=True),
    Column("id", Id, nullable=False, unique=True),
    Column("subject", Text, nullable=False),
    Column("event", Json, nullable=False),
    Column("at", Double, nullable=False, index=True),
    sqlite_autoincrement=True,  # readers keep positions, so none may be used twice
)

leases = Table(
    "leases",
    metadata,
    Column("name", Text, primary_key=True),
    Column("holder", Text, nullable=False),
    Column("expires_at", Double, nullable=False),
)
