"""Checks a sync app's key, then hands the request to WsgiDAV."""

from typing import Any

from a2wsgi import WSGIMiddleware
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPBasic
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import Message, Receive, Scope, Send
from wsgidav.error_printer import ErrorPrinter
from wsgidav.request_resolver import RequestResolver
from wsgidav.wsgidav_app import WsgiDAVApp

from fondly.accounts import credentials
from fondly.api.inbox.entries import Entries
from fondly.api.inbox.provider import Inbox, Sender
from fondly.wiring import Ports

PATH = "/dav"
MOST_XML_BYTES = 1 << 20  # WsgiDAV reads any body but a file's into memory
UPLOADS_AT_ONCE = 16

_basic = HTTPBasic(realm="Fondly inbox")


class Door:
    def __init__(self, ports: Ports) -> None:
        self._ports = ports
        config = {
            "mount_path": PATH,
            "provider_mapping": {"/": Inbox()},
            "middleware_stack": [ErrorPrinter, RequestResolver],
            "lock_storage": None,  # locks in one replica's memory would mean nothing to the next
            "suppress_version_info": True,
            "verbose": 0,
            "logging": {"enable": False},
        }
        self._dav: Any = WSGIMiddleware(WsgiDAVApp(config), workers=UPLOADS_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The user name is ignored: the key says whose it is."""
        given = await _basic(Request(scope))
        scope["sender"] = await run_in_threadpool(self._sender, given.password if given else "")
        received = 0

        async def receive_whole() -> Message:
            """a2wsgi takes a broken connection for the end of the body, which would keep half a file."""
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if message["type"] == "http.disconnect":
                raise ClientDisconnect
            if scope["method"] != "PUT" and received > MOST_XML_BYTES:
                raise HTTPException(413)
            return message

        await self._dav(scope, receive_whole, send)

    def _sender(self, secret: str) -> Sender:
        with self._ports.catalogue.read() as db:
            key = credentials.check(db, secret, *credentials.INBOX_KEYS)
        if key is None or key.account is None or key.role == "viewer":
            advice = "Use a key from the app's upload page as the password."
            raise HTTPException(401, advice, {"WWW-Authenticate": 'Basic realm="Fondly inbox"'})
        return Sender(self._ports, key, Entries(self._ports.catalogue, key.account))
