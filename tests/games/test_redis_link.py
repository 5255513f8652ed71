import asyncio
from types import SimpleNamespace

import pytest

from games.realtime.redis_link import Link
from games.realtime.redis_peers import FAILURES


@pytest.mark.parametrize("second", ["subscribe", "unsubscribe", "messages"])
def test_two_readers_of_a_reconnecting_connection_count_as_a_broken_link(second):
    async def race():
        stream = asyncio.StreamReader()

        async def listen():
            yield await stream.read(1)

        def reply(channel):
            return stream.read(1)

        pubsub = SimpleNamespace(subscribe=reply, unsubscribe=reply, listen=listen)
        link = Link(SimpleNamespace(pubsub=lambda **options: pubsub), "name")
        first = asyncio.create_task(link.redis.pubsub().subscribe(""))
        await asyncio.sleep(0)  # the first is now reading
        with pytest.raises(FAILURES, match="another coroutine"):
            await (anext(link.messages()) if second == "messages" else getattr(link, second)("a"))
        first.cancel()

    asyncio.run(race())
