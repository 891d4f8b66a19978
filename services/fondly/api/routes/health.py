"""Open to anyone, for probes and Prometheus. Nothing here tells of a picture or a person."""

from fastapi import APIRouter, HTTPException, Response

from fondly.api.context import Wired
from fondly.monitoring.metrics import render_metrics
from fondly.monitoring.readiness import faults

router = APIRouter(tags=["health"])


@router.get("/healthz")
async def healthy() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/readyz", responses={503: {"description": "The catalogue or the store can't be used."}})
def ready(ports: Wired) -> dict[str, str]:
    """The bus is not needed: uploads wait in the ledger."""
    if found := faults(ports, "api"):
        raise HTTPException(503, " ".join(found.values()))
    return {"status": "ok"}


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
def metrics() -> Response:
    body, media_type = render_metrics()
    return Response(body, media_type=media_type)
