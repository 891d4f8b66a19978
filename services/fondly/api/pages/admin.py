"""The admin's pages: the work, who has access, and what Fondly is connected to."""

from fastapi import APIRouter, Request, Response

from fondly.accounts import roster
from fondly.api.context import Admin, Wired
from fondly.api.pages.rendering import render
from fondly.api.reads.queues import read_queues
from fondly.api.routes import accounts, folders, webhooks, work

FAILURES_A_PAGE = 50

router = APIRouter(prefix="/admin")


@router.get("")
def running(request: Request, ports: Wired, caller: Admin, offset: work.Offset = 0) -> Response:
    failures = work.list_failures(ports, caller, offset, FAILURES_A_PAGE)
    rest = offset + FAILURES_A_PAGE
    return render(
        request,
        "admin_work",
        queues=read_queues(ports),
        failures=failures,
        rest=rest if rest < failures.total else None,
    )


@router.get("/models")
def models(request: Request, ports: Wired, caller: Admin) -> Response:
    return render(request, "admin_models", models=work.models(ports))


@router.get("/access")
def access(request: Request, ports: Wired, caller: Admin) -> Response:
    return render(
        request,
        "admin_access",
        accounts=accounts.list_accounts(ports),
        secrets=accounts.list_credentials(ports),
    )


@router.get("/connections")
def connections(request: Request, ports: Wired, caller: Admin) -> Response:
    with ports.catalogue.read() as db:
        owners = {account.id: account.name for account in roster.everyone(db) if account.role != "viewer"}
    lists = {"folders": folders.list_folders(ports), "webhooks": webhooks.list_webhooks(ports)}
    return render(request, "admin_connections", status=200, owners=owners, **lists)
