"""Other processes, reached through Redis.

Redis holds nothing that matters. While it is down, each process serves its own sockets, and
the sweep in `games.jobs` finds in the database whatever news they missed.
"""

import asyncio
import contextlib
import json
import logging
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings
from limits import RateLimitItem
from limits.aio.storage import RedisStorage
from limits.aio.strategies import FixedWindowRateLimiter
from redis import RedisError
from redis.asyncio import Redis

from games import background, runtime
from games.delivery import rooms
from games.delivery.peers import News, Peers
from games.storage.database import unavailable

BEAT_SECONDS = 1
PRESUMED_DEAD_SECONDS = 8
PATIENCE_SECONDS = 3
RECOUNT_PAUSE_SECONDS = 0.1
COUNTS_EXPIRE_SECONDS = 24 * 3600
PROCESSES = "mastermind:processes"
FAILURES = (RedisError, OSError)

logger = logging.getLogger(__name__)


class RedisPeers(Peers):
    alone = False

    def __init__(self) -> None:
        super().__init__()
        self.name = secrets.token_hex(8)
        self.redis = Redis.from_url(settings.REDIS_URL, decode_responses=True)
        storage = RedisStorage(
            settings.REDIS_URL, implementation="redispy", key_prefix="mastermind"
        )
        self.shared_limiter = FixedWindowRateLimiter(storage)
        self.layer: Any = get_channel_layer()
        self.channel = ""  # one for the whole process; empty while out of touch
        self.echoed_at = 0.0
        self.in_doubt = True  # whether every count should be read again at once
        self.followed: set[str] = set()
        self.counted: dict[str, Counter[str]] = {}
        self.one_at_a_time = asyncio.Lock()  # so that an older count can't overwrite a newer

    @property
    def in_touch(self) -> bool:
        return bool(self.channel)

    @contextlib.asynccontextmanager
    async def _trying(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                yield
        except FAILURES as error:
            self._lose_touch(f"{type(error).__name__}: {error}")

    def _lose_touch(self, reason: str) -> None:
        if self.channel:
            logger.warning("Lost touch with Redis (%s)", reason)
        self.channel = ""

    async def keep_in_touch(self) -> None:
        while True:
            with contextlib.suppress(*FAILURES):
                await self._stay_in_touch()
            await asyncio.sleep(BEAT_SECONDS)

    async def _stay_in_touch(self) -> None:
        """Reconnect, then send a heartbeat each second until anything fails."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            await self.layer.flush()
            await self.redis.connection_pool.disconnect()
            alive = await self._beat()
            self.channel = await self.layer.new_channel()
        self.in_doubt, self.echoed_at = True, time.monotonic()
        chores = [asyncio.create_task(c) for c in (self._listen(self.channel), self._recount())]
        try:
            while self.channel and not any(chore.done() for chore in chores):
                async with self._trying():
                    before, alive = alive, await self._beat()
                    self.in_doubt |= bool(before - alive)
                    await self.layer.send(self.channel, {"type": "echo"})
                await asyncio.sleep(BEAT_SECONDS)
                if time.monotonic() - self.echoed_at > PRESUMED_DEAD_SECONDS:
                    self._lose_touch("the subscription went silent")
            for chore in chores:
                if chore.done() and not chore.cancelled():
                    chore.result()  # raises what ended it, for the log
        finally:
            self.channel = ""
            await background.stop(chores)

    async def _beat(self) -> set[str]:
        """Report that this process is alive, and return all that are, by Redis's clock."""
        now, _ = await self.redis.time()
        async with self.redis.pipeline() as pipe:
            pipe.zadd(PROCESSES, {self.name: now})
            pipe.zremrangebyscore(PROCESSES, 0, now - PRESUMED_DEAD_SECONDS)
            pipe.zrange(PROCESSES, 0, -1)
            added, _, alive = await pipe.execute()
        if added:
            self._lose_touch("it has forgotten this process")
        return set(alive)

    async def _recount(self) -> None:
        """Read every count again and again, since a lost message leaves one wrong. It pauses
        between counts, unless a process or Redis has just come or gone."""
        for match_id in tuple(self.followed):
            if match_id in self.followed:
                await self.follow(match_id)
        while True:
            urgent, self.in_doubt = self.in_doubt, False
            for what in tuple(self.counted):
                if what in self.followed:
                    await rooms.call_roll(what, tell_others=urgent)
                else:
                    await self.count(what, self.counted.get(what, Counter()))
                if not (urgent or self.in_doubt):
                    await asyncio.sleep(RECOUNT_PAUSE_SECONDS)
            await asyncio.sleep(BEAT_SECONDS)

    async def _listen(self, channel: str) -> None:
        while True:
            message = await self.layer.receive(channel)
            if message["type"] == "echo":
                self.echoed_at = time.monotonic()
            elif message["from"] != self.name:
                news = News(*message["news"])
                if news.roll_call:
                    runtime.spawn(rooms.call_roll(news.match_id))
                else:
                    await rooms.deliver(news)

    async def check(self) -> None:
        async with self._trying():
            await self.redis.ping()
            return
        raise unavailable()

    async def follow(self, match_id: str) -> None:
        self.followed.add(match_id)
        if self.channel:
            async with self._trying():
                await self.layer.group_add(match_id, self.channel)

    async def unfollow(self, match_id: str) -> None:
        self.followed.discard(match_id)
        if self.channel:
            async with self._trying():
                await self.layer.group_discard(match_id, self.channel)

    async def tell(self, news: News) -> None:
        if self.channel:
            async with self._trying():
                message = {"type": "news", "from": self.name, "news": tuple(news)}
                await self.layer.group_send(news.match_id, message)

    async def count(self, what: str, here: Counter[str]) -> Counter[str]:
        if here or what in self.counted:
            self.counted[what] = here
        async with self.one_at_a_time:
            if self.channel:
                async with self._trying():
                    everywhere = await self._shared_count(f"mastermind:sockets:{what}", here)
                    if not self.counted.get(what):  # Redis has the zero now, so stop reporting it
                        self.counted.pop(what, None)
                    return everywhere
        return here

    async def _shared_count(self, key: str, here: Counter[str]) -> Counter[str]:
        async with self.redis.pipeline() as pipe:
            if here:
                pipe.hset(key, self.name, json.dumps(here))
            else:
                pipe.hdel(key, self.name)
            pipe.expire(key, COUNTS_EXPIRE_SECONDS)
            pipe.hgetall(key)
            pipe.zrange(PROCESSES, 0, -1)
            *_, counts, alive = await pipe.execute()
        others = (counts[name] for name in alive if name in counts and name != self.name)
        return sum((Counter(json.loads(count)) for count in others), here)

    async def allows(self, rates: Sequence[RateLimitItem], client: str) -> bool:
        if not await super().allows(rates, client):  # this holds even while Redis is down
            return False
        if self.channel:
            async with self._trying():
                return all([await self.shared_limiter.hit(rate, client) for rate in rates])
        return True
