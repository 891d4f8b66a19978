"""Whether a service can do its job now."""

from fondly.checks.dependencies import Check, check_bus, check_catalogue, check_serving, check_store
from fondly.errors import FondlyError
from fondly.wiring import Ports

STATELESS: dict[str, Check] = {"bus": check_bus, "store": check_store}
NEEDS: dict[str, dict[str, Check]] = {
    "ingest": STATELESS | {"catalogue": check_catalogue},
    "scoring": STATELESS | {"classifier": check_serving},
    "emotion": STATELESS | {"classifier": check_serving},
    "selection": STATELESS | {"catalogue": check_catalogue},
    "api": {"store": check_store, "catalogue": check_catalogue},  # the diary can be read with the bus down
}


def faults(ports: Ports, service: str = "api") -> dict[str, str]:
    """What is wrong, by dependency, in words that hold no secret; empty when ready. It blocks."""
    found = {}
    for name, check in NEEDS.get(service, STATELESS).items():
        try:
            check(ports)
        except FondlyError as error:
            found[name] = str(error)
    return found
