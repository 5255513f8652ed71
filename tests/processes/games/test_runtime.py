import asyncio
import os
import subprocess
import sys

import psutil
from redis.asyncio import Redis

from games import runtime
from games.computer import pool
from tests.client import TIMEOUT
from tests.server import ROOT


def test_a_task_that_talks_to_redis_stops_at_whatever_moment(redis, monkeypatch):
    """On Python 3.11 a plain `cancel()` is lost at one moment of each write."""
    monkeypatch.setattr(runtime, "CLEAN_UP_SECONDS", 0.01)

    async def ping_for_ever(client):
        while True:
            await client.ping()

    async def story():
        async with Redis.from_url(redis.url()) as client, asyncio.timeout(TIMEOUT):
            for steps in range(12):
                await client.ping()
                task = asyncio.create_task(ping_for_ever(client))
                for _ in range(steps):
                    await asyncio.sleep(0)
                await runtime.cancel([task])
                assert task.cancelled()

    asyncio.run(story())


def test_stopping_ends_the_solvers_helpers(own_runtime):
    async def story():
        helper = await pool.for_play().run(os.getpid, ticket=pool.Ticket())
        assert psutil.pid_exists(helper)
        await own_runtime.stop()
        assert not psutil.pid_exists(helper)

    asyncio.run(story())


def test_a_process_that_ends_without_stopping_closes_its_pools():
    program = "from games import runtime; runtime.per_process(lambda: 'closed', close=print)()"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT) == b"closed\n"
