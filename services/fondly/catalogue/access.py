"""Who may come in, and who is told. Secrets that only need checking are stored hashed."""

from sqlalchemy import BigInteger, Column, Double, Integer, Table, Text

from fondly.catalogue.columns import Id, belongs_to, metadata

accounts = Table(
    "accounts",
    metadata,
    Column("id", Id, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("role", Text, nullable=False),  # admin, member or viewer
    Column("password_hash", Text),
)

credentials = Table(
    "credentials",
    metadata,
    Column("id", Id, primary_key=True),
    Column("hash", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False),  # an `accounts.credentials.Kind`
    Column("account", Id, belongs_to("accounts.id"), index=True),
    Column("role", Text, nullable=False),
    Column("label", Text),
    Column("created_at", Double, nullable=False),
    Column("expires_at", Double),
)

sign_in_failures = Table(
    "sign_in_failures",
    metadata,
    Column("key", Text, primary_key=True),
    Column("count", Integer, nullable=False),
    Column("last_at", Double, nullable=False),
)

webhooks = Table(
    "webhooks",
    metadata,
    Column("id", Id, primary_key=True),
    Column("url", Text, nullable=False),
    Column("secret", Text, nullable=False),  # signs each delivery, so it can't be hashed
    Column("position", BigInteger, nullable=False),  # the last event of the outbox that it accepted
    Column("failures", Integer, nullable=False, default=0),
    Column("retry_at", Double, nullable=False, default=0.0),
)

# What a member's sync app has sent, so that it sees its files and doesn't send them again.
inbox_entries = Table(
    "inbox_entries",
    metadata,
    Column("account", Id, belongs_to("accounts.id"), primary_key=True),
    Column("folder", Text, primary_key=True),  # begins and ends with a slash
    Column("name", Text, primary_key=True),
    Column("size", BigInteger),  # none for a folder
    Column("modified", Double, nullable=False),
)
