"""Putting the service together. Each router is included with the least role that may use it."""

from importlib.metadata import version

from fastapi import FastAPI

from fondly.api.context import ADMINS, MEMBERS
from fondly.api.guard import Guard
from fondly.api.isolation import Isolation
from fondly.api.refusals import explain_errors
from fondly.api.routes import accounts, days, faces, health, hiding, media, people, uploads, videos, work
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
    for module in (uploads, media, videos, days, people, faces, hiding):
        app.include_router(module.router, prefix="/api", dependencies=[MEMBERS])
    app.include_router(people.registering, prefix="/api", dependencies=[MEMBERS])
    for module in (work, accounts):
        app.include_router(module.router, prefix="/api", dependencies=[ADMINS])
    return app
