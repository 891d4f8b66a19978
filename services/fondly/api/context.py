"""What a route can ask for: the ports, and the caller in a role."""

from collections.abc import Callable
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from fondly.accounts import credentials
from fondly.accounts.credentials import Holder
from fondly.api.guard import SESSION_COOKIE
from fondly.api.isolation import Isolation
from fondly.api.settings import WebSettings
from fondly.catalogue.visibility import Role
from fondly.wiring import Ports

_bearer = HTTPBearer(auto_error=False, description="A token from `fondly token` or the admin page.")


async def _ports(request: Request) -> Ports:
    ports: Ports = request.app.state.ports
    return ports


async def _isolation(request: Request) -> Isolation:
    isolation: Isolation = request.app.state.isolation
    return isolation


Wired = Annotated[Ports, Depends(_ports)]
Apart = Annotated[Isolation, Depends(_isolation)]


def _caller(
    request: Request, ports: Wired, token: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> Holder:
    secret = token.credentials if token else request.cookies.get(SESSION_COOKIE)
    if secret:
        with ports.catalogue.read() as db:
            if holder := credentials.check(db, secret, "token" if token else "session"):
                request.state.caller = holder
                return holder
    raise HTTPException(401, "Sign in, or send a token.", {"WWW-Authenticate": "Bearer"})


Anyone = Annotated[Holder, Depends(_caller)]


def _one_of(*roles: Role) -> Callable[[Holder], object]:
    async def allowed(caller: Anyone) -> Holder:
        if caller.role not in roles:
            raise HTTPException(403, f"This is for {' and '.join(role + 's' for role in roles)}.")
        return caller

    return allowed


MEMBERS, ADMINS = Depends(_one_of("admin", "member")), Depends(_one_of("admin"))
Member = Annotated[Holder, MEMBERS]
Admin = Annotated[Holder, ADMINS]


def own_account(caller: Holder) -> str:
    if caller.account is None:
        raise HTTPException(403, "This needs an account, and this token belongs to none.")
    return caller.account


def link(request: Request, path: str) -> str:
    """A whole address to hand to someone. A browser's `Origin` is right even behind a proxy."""
    web: WebSettings = request.app.state.web
    return web.link(path, request.headers.get("origin") or str(request.base_url))
