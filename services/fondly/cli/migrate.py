from typing import TYPE_CHECKING

import click

from fondly.cli._output import say

if TYPE_CHECKING:
    from fondly.settings import Settings


@click.command()
def command() -> None:
    """Create or upgrade the catalogue, bucket and streams.

    Safe to repeat, and to run from several machines at once. The embedded default does it by itself.
    """
    import asyncio

    from fondly.checks.dependencies import catalogue_errors_explained
    from fondly.wiring import Ports

    ports = Ports()
    with catalogue_errors_explained(ports.settings):
        ports.catalogue.migrate()
    say("The catalogue is up to date.")
    if ports.settings.s3_url:
        from fondly.adapters.s3_store import S3Store

        S3Store(ports.settings.s3_url.get_secret_value()).create_bucket()
        say("The bucket is there.")
    if ports.settings.nats_url:
        asyncio.run(_provision(ports.settings))
        say("The streams are up to date.")


async def _provision(settings: "Settings") -> None:
    from fondly.bus.connection import visit
    from fondly.bus.provisioning import provision
    from fondly.bus.settings import BusSettings
    from fondly.settings import load

    async with visit(settings) as client:
        await provision(client.jetstream(), load(BusSettings))
