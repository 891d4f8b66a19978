"""The inbox as WsgiDAV sees it: a drop box that lists what it was given, and gives nothing back."""

import posixpath
import re
import uuid
from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple

from wsgidav.dav_error import HTTP_BAD_REQUEST, HTTP_FORBIDDEN, DAVError
from wsgidav.dav_provider import DAVCollection, DAVNonCollection, DAVProvider

from fondly import keys
from fondly.accounts.credentials import Holder
from fondly.api.inbox.entries import Entries
from fondly.api.refusals import EXPLAINED, OUTAGES, status_and_words
from fondly.api.routes.uploads import take_upload
from fondly.api.streams import as_file
from fondly.catalogue.columns import Row
from fondly.intake.kinds import is_clutter_folder, kind_of
from fondly.wiring import Ports

LONGEST_PATH = 600  # characters; a PostgreSQL index holds about 2,700 bytes
SECONDS = re.compile(r"[0-9]{1,10}(\.[0-9]+)?")
UNFINISHED = re.compile(
    r"\.(part|partial|filepart|tacitpart|tmp)$"
)  # an app renames such a file once it is sent

Environ = dict[str, Any]


class Sender(NamedTuple):
    ports: Ports
    key: Holder
    entries: Entries


class Inbox(DAVProvider):  # type: ignore[misc]
    def get_resource_inst(self, path: str | None, environ: Environ) -> "Folder | File | None":
        if path is None:  # the root's parent
            return None
        if len(path) > LONGEST_PATH or "\0" in path:
            raise DAVError(HTTP_BAD_REQUEST, "That name is too long, or holds a null character.")
        if not path.strip("/"):
            return Folder("/", environ, None)
        row = environ["asgi.scope"]["sender"].entries.find(path)
        return _resource(row, environ) if row else None


class _Entry:
    """What files and folders share."""

    path: str
    environ: Environ
    row: Row | None

    @property
    def sender(self) -> Sender:
        sender: Sender = self.environ["asgi.scope"]["sender"]
        return sender

    def get_last_modified(self) -> float | None:
        return self.row.modified if self.row else None

    def handle_delete(self) -> bool:
        self.sender.entries.remove(self.path)
        return True

    def handle_move(self, dest_path: str) -> bool:
        if _is_clutter(self.path) and not _is_clutter(dest_path):
            raise DAVError(
                HTTP_FORBIDDEN, "Files with hidden names are not kept. Send it under its own name."
            )
        self.sender.entries.move(self.path, dest_path)
        return True

    def handle_copy(self, dest_path: str, *, depth_infinity: bool) -> bool:
        raise DAVError(HTTP_FORBIDDEN, "The inbox only takes files in.")


class Folder(_Entry, DAVCollection):  # type: ignore[misc]
    def __init__(self, path: str, environ: Environ, row: Row | None) -> None:
        super().__init__(path, environ)
        self.row = row

    def get_member_list(self) -> "list[Folder | File]":
        return [_resource(row, self.environ) for row in self.sender.entries.inside(self.path)]

    def get_member_names(self) -> list[str]:
        return [row.name for row in self.sender.entries.inside(self.path)]

    def create_collection(self, name: str) -> None:
        self.sender.entries.put(posixpath.join(self.path, name), None)

    def create_empty_resource(self, name: str) -> "File":
        """Nothing is listed until the whole file has arrived."""
        return File(posixpath.join(self.path, name), self.environ, None)


class File(_Entry, DAVNonCollection):  # type: ignore[misc]
    def __init__(self, path: str, environ: Environ, row: Row | None) -> None:
        super().__init__(path, environ)
        self.row = row

    def get_content_length(self) -> int:
        return self.row.size if self.row else 0

    def support_etag(self) -> bool:
        return True

    def get_etag(self) -> str | None:
        return keys.short_hash(f"{self.row.size} {self.row.modified}") if self.row else None

    def get_content(self) -> BinaryIO:
        raise DAVError(HTTP_FORBIDDEN, "The inbox only takes files in.")

    def begin_write(self, *, content_type: str | None = None) -> "File":
        return self

    def writelines(self, chunks: Iterator[bytes]) -> None:
        ports, key, entries = self.sender
        stated, size = SECONDS.fullmatch(self.environ.get("HTTP_X_OC_MTIME", "")), 0
        modified = float(stated[0]) if stated else None

        def next_chunk() -> bytes:
            nonlocal size
            size += len(chunk := next(chunks, b""))
            return chunk

        try:
            private = key.kind == "private-inbox"
            take_upload(
                ports,
                UNFINISHED.sub("", self.path),
                as_file(next_chunk),
                uuid.uuid4().hex,
                key.account,
                private,
                modified,
            )
            entries.put(self.path, size, modified)
        except (*EXPLAINED, *OUTAGES) as error:
            raise DAVError(*status_and_words(error)) from None
        self.row = entries.find(self.path)

    def close(self) -> None:
        """WsgiDAV closes what `begin_write` gave it."""


def _is_clutter(path: str) -> bool:
    folders, name = posixpath.split(UNFINISHED.sub("", path))
    return kind_of(name) == "clutter" or any(map(is_clutter_folder, folders.split("/")))


def _resource(row: Row, environ: Environ) -> Folder | File:
    return (Folder if row.size is None else File)(row.folder + row.name, environ, row)
