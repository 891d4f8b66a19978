"""Each check says what it found, or raises a `FondlyError` that names the setting at fault.

No message repeats a setting's value or a driver's words, since either may hold a password.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fondly.errors import FondlyError, MissingObject
from fondly.settings import Settings
from fondly.wiring import Ports

Check = Callable[[Ports], str]

DATABASE_CAUSES = {
    "authentication failed": "refused the user or password",
    "does not exist": "has no such database or user",
    "permission denied": "doesn't let this user do that",
}


@contextmanager
def catalogue_errors_explained(settings: Settings) -> Iterator[None]:
    import sqlalchemy as sa

    try:
        yield
    except (sa.exc.SQLAlchemyError, ValueError, OSError) as error:
        if not settings.database_url:
            cause = getattr(error, "orig", error)
            raise FondlyError(f"The catalogue can't be opened ({cause}). Check FONDLY_LIBRARY.") from None
        if not isinstance(error, sa.exc.DBAPIError):
            raise FondlyError(
                "FONDLY_DATABASE_URL must look like postgresql://user:password@host/name."
            ) from None
        why = next((why for sign, why in DATABASE_CAUSES.items() if sign in str(error)), "doesn't answer")
        raise FondlyError(f"The catalogue's server {why}. Check FONDLY_DATABASE_URL.") from None


def check_catalogue(ports: Ports) -> str:
    from fondly.catalogue.database import FORMAT

    with catalogue_errors_explained(ports.settings):
        found = ports.catalogue.format()
    if found != FORMAT:
        advice = "Upgrade Fondly." if found and found > FORMAT else "Run `fondly migrate`."
        raise FondlyError(f"The catalogue in FONDLY_DATABASE_URL is not in format {FORMAT}. {advice}")
    return f"{ports.catalogue.engine.name}, format {found}"


def check_store(ports: Ports) -> str:
    try:
        ports.store.get("work/probe/absent")
    except MissingObject:
        pass
    except OSError as error:
        raise FondlyError(f"The media store can't be read: {error.strerror}. Check FONDLY_LIBRARY.") from None
    return "S3" if ports.settings.s3_url else "a folder in the library"


def check_bus(ports: Ports) -> str:
    if not ports.settings.nats_url:
        return "in-process"
    from fondly.bus.connection import visit
    from fondly.bus.depth import read_consumers

    async def ask() -> str:
        async with visit(ports.settings) as client:
            await read_consumers(client.jetstream())
            version = client.connected_server_version
            return f"NATS {version.major}.{version.minor}.{version.patch}"

    return asyncio.run(ask())


def check_serving(ports: Ports) -> str:
    if not ports.settings.tf_serving:
        return "ONNX Runtime"
    from fondly.adapters.serving_classifier import ServingClassifier

    with ServingClassifier(ports.settings.tf_serving) as classifier:
        return classifier.probe()
