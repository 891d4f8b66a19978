"""Plain calls on a real broker, for tests that have no event loop."""

import asyncio

import nats


def on_bus(url, use):
    """Returns what the coroutine `use(client)` does."""

    async def run():
        async with await nats.connect(url) as client:
            return await use(client)

    return asyncio.run(run())


def stored(url, stream, subject):
    """The messages that a stream holds on subjects with this prefix, without consuming them."""

    async def read(client):
        js, found = client.jetstream(), []
        state = (await js.stream_info(stream)).state
        for sequence in range(max(state.first_seq, 1), state.last_seq + 1):
            try:
                found.append(await js.get_msg(stream, sequence))
            except nats.js.errors.NotFoundError:
                continue
        return [message for message in found if message.subject.startswith(subject)]

    return on_bus(url, read)
