"""Prints a line whenever a day of the diary changes. It needs only nats-py.

    SUBSCRIBER_URL=nats://subscriber:PASSWORD@localhost:4222 python examples/subscriber.py

The broker keeps its place under the durable name, so it misses nothing while it is stopped.
"""

import asyncio
import json
import os
from contextlib import suppress

import nats


async def main() -> None:
    client = await nats.connect(os.environ["SUBSCRIBER_URL"], max_reconnect_attempts=-1)
    days = await client.jetstream().pull_subscribe(
        "fondly.events.diary.updated", durable="example", stream="FONDLY_EVENTS"
    )
    seen = set()  # an event may come twice; a real subscriber keeps these ids beside its own data
    while True:
        with suppress(TimeoutError):
            for message in await days.fetch(timeout=30):
                event = json.loads(message.data)
                if event["id"] not in seen:
                    seen.add(event["id"])
                    day = event["data"]
                    print(f"{day['date']} now has {len(day['picture_ids'])} pictures", flush=True)
                await message.ack()


if __name__ == "__main__":
    asyncio.run(main())
