"""Signing in and out, one-time links, and changing a password. These forms work with no script."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from fondly.accounts import credentials, passwords, roster, signing_in
from fondly.api.context import Anyone, Wired
from fondly.api.guard import SESSION_COOKIE
from fondly.api.pages.rendering import render
from fondly.errors import FondlyError

Typed = Annotated[str, Form()]
OWN_PATH = re.compile(r"(/[\w-]+)+", re.ASCII)  # so that a link to the sign-in page can't lead off the site

router = APIRouter()


@router.get("/sign-in")
def sign_in_form(request: Request, ports: Wired, then: str = "/") -> Response:
    with ports.catalogue.read() as db:
        return render(request, "sign_in", then=then, name="", fault=None, unclaimed=not roster.admins(db))


@router.post("/sign-in")
def sign_in(
    request: Request, ports: Wired, name: Typed = "", password: Typed = "", then: Typed = "/"
) -> Response:
    try:
        session = signing_in.sign_in(ports.catalogue, name, password, _address(request))
    except FondlyError as fault:
        status = 429 if isinstance(fault, signing_in.TooManyTries) else 400
        return render(request, "sign_in", status=status, then=then, name=name, fault=fault, unclaimed=False)
    return _admit(request, session, then if OWN_PATH.fullmatch(then) else "/")


@router.get("/join/{secret}")
def join_form(secret: str, request: Request, ports: Wired) -> Response:
    return _join_page(request, ports, secret, "", None)


@router.post("/join/{secret}")
def join(secret: str, request: Request, ports: Wired, name: Typed = "", password: Typed = "") -> Response:
    _link(ports, secret)
    try:
        return _admit(request, signing_in.follow_link(ports.catalogue, secret, name, password), "/")
    except FondlyError as fault:
        return _join_page(request, ports, secret, name, fault)


@router.get("/more")
def more(request: Request, caller: Anyone, changed: bool = False) -> Response:
    return render(request, "more", fault=None, changed=changed, shortest=passwords.SHORTEST)


@router.post("/password")
def change_password(
    request: Request, ports: Wired, caller: Anyone, old: Typed = "", new: Typed = ""
) -> Response:
    try:
        session = signing_in.change_password(ports.catalogue, caller.name or "", old, new, _address(request))
    except FondlyError as fault:
        return render(request, "more", status=400, fault=fault, changed=False, shortest=passwords.SHORTEST)
    return _admit(request, session, "/more?changed=1")


@router.post("/sign-out")
def sign_out(ports: Wired, caller: Anyone) -> Response:
    with ports.catalogue.write() as db:
        credentials.revoke(db, id=caller.credential, kind="session")
    response = RedirectResponse("/sign-in", 303, {"Clear-Site-Data": '"cache"'})
    response.delete_cookie(SESSION_COOKIE)
    return response


def _link(ports: Wired, secret: str) -> credentials.Holder:
    with ports.catalogue.read() as db:
        if link := credentials.check(db, secret, *credentials.LINKS):
            return link
    raise HTTPException(404, "This link has been used or has run out. Ask for a new one.")


def _join_page(request: Request, ports: Wired, secret: str, name: str, fault: FondlyError | None) -> Response:
    values = {"link": _link(ports, secret), "name": name, "fault": fault, "shortest": passwords.SHORTEST}
    return render(request, "join", status=400 if fault else 200, **values)


def _address(request: Request) -> str:
    return request.client.host if request.client else "unknown"


def _admit(request: Request, session: str, then: str) -> Response:
    # `Origin` tells of HTTPS even behind a proxy that isn't trusted.
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    response = RedirectResponse(then, 303)
    life = credentials.LIFE_SECONDS["session"]
    response.set_cookie(SESSION_COOKIE, session, max_age=life, secure=secure, httponly=True, samesite="lax")
    return response
