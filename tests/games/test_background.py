import asyncio

from redis.asyncio import Redis

from games import runtime
from tests.client import TIMEOUT


def test_a_task_that_talks_to_redis_stops_at_whatever_moment(redis, monkeypatch):
    """On Python 3.11 a plain `cancel()` is lost at one moment of each write."""
    monkeypatch.setattr(background, "CLEAN_UP_SECONDS", 0.01)

    async def ping_for_ever(client):
        while True:
            await client.ping()

    async def stop_after(steps):
        async with Redis.from_url(redis.url()) as client:
            await client.ping()
            task = asyncio.create_task(ping_for_ever(client))
            for _ in range(steps):
                await asyncio.sleep(0)
            async with asyncio.timeout(TIMEOUT):
                await runtime.stop([task])
            return task.cancelled()

    assert all(asyncio.run(stop_after(steps)) for steps in range(12))
