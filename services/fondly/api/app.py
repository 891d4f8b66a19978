"""Putting the service together. JSON routers get their least role here; each page names its own."""

from importlib.metadata import version

from fastapi import FastAPI
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from fondly.api.context import ADMINS, MEMBERS
from fondly.api.guard import Guard
from fondly.api.inbox import door
from fondly.api.isolation import Isolation
from fondly.api.pages import admin, day, diary, entrance, files, picture, shelves, transfer
from fondly.api.pages import people as people_pages
from fondly.api.refusals import explain_errors
from fondly.api.routes import (
    accounts,
    days,
    export,
    faces,
    folders,
    health,
    hiding,
    inbox_keys,
    media,
    people,
    uploads,
    videos,
    webhooks,
    work,
)
from fondly.api.settings import WebSettings
from fondly.wiring import Ports

MOST_BODY_BYTES = 1 << 20  # except where files are sent


def create_app(ports: Ports, web: WebSettings | None = None) -> FastAPI:
    web = web or WebSettings()
    app = FastAPI(
        title="Fondly",
        version=version("fondly"),
        docs_url=None,  # FastAPI's documentation pages load scripts from other sites
        redoc_url=None,
        max_body_size=MOST_BODY_BYTES,
    )
    app.state.ports, app.state.web, app.state.isolation = ports, web, Isolation(ports.settings)
    app.add_middleware(Guard, public_url=web.public_url)
    explain_errors(app)
    app.include_router(health.router)
    for module in (uploads, media, videos, days, people, faces, hiding, inbox_keys, export):
        app.include_router(module.router, prefix="/api", dependencies=[MEMBERS])
    app.include_router(people.registering, prefix="/api", dependencies=[MEMBERS])
    for module in (work, accounts, folders, webhooks):
        app.include_router(module.router, prefix="/api", dependencies=[ADMINS])
    for module in (entrance, diary, day, picture, files, people_pages, shelves, transfer, admin):
        app.include_router(module.router, include_in_schema=False)
    app.mount("/static", StaticFiles(packages=[("fondly.api", "static")]))
    app.routes.append(Mount(door.PATH, door.Door(ports), max_body_size=uploads.UNLIMITED))
    return app
