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
from collections.abc import AsyncIterator
from typing import Any

from django.conf import settings
from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis

from games import background, runtime
from games.delivery import bells, rooms
from games.delivery.peers import News, Peers, on_spending
from games.delivery.redis_link import Letter, Link
from games.match.table import Table
from games.storage import cache
from scoring.refusal import N_, Refusal

BEAT_SECONDS = 1
PRESUMED_DEAD_SECONDS = 8
PATIENCE_SECONDS = 3
RECOUNT_PAUSE_SECONDS = 0.1
COUNTS_EXPIRE_SECONDS = 24 * 3600
PROCESSES = "mastermind:processes"
SPENDING = "spending"  # a topic that every process follows
FAILURES = (RedisError, OSError)

logger = logging.getLogger(__name__)


def _reason(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"


class RedisPeers(Peers):
    def __init__(self) -> None:
        self.name = secrets.token_hex(8)
        # In a burst this pool waits for a connection, where the default one would raise.
        pool: Any = BlockingConnectionPool.from_url(settings.REDIS_URL, decode_responses=True)
        self.redis = Redis.from_pool(pool)
        self.link: Link | None = None  # None while out of touch
        self.echoed_at = 0.0
        self.echoed = asyncio.Event()
        self.said_lost = False
        self.in_doubt = True  # whether every count should be read again at once
        self.followed: set[str] = set()
        self.counted: dict[str, Counter[str]] = {}
        self.one_at_a_time = asyncio.Lock()  # so that an older count can't overwrite a newer

    @property
    def in_touch(self) -> bool:
        return self.link is not None

    @contextlib.asynccontextmanager
    async def _trying(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                yield
        except FAILURES as error:
            self._lose_touch(_reason(error))

    def _lose_touch(self, reason: str) -> None:
        if self.link:
            logger.warning("Lost touch with Redis (%s)", reason)
            self.said_lost = True
        self.link = None

    async def keep_in_touch(self) -> None:
        while True:
            with contextlib.suppress(*FAILURES):
                await self._stay_in_touch()
            await asyncio.sleep(BEAT_SECONDS)

    async def _stay_in_touch(self) -> None:
        """Reconnect, then send a heartbeat each second until anything fails."""
        async with contextlib.aclosing(Link(self.redis, self.name)) as link:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self.redis.connection_pool.disconnect()
                alive = await self._beat()
                await link.follow(SPENDING)
                await link.follow(self.name)
            self.link, self.in_doubt, self.echoed_at = link, True, time.monotonic()
            work = (self._listen(link), self._send(link), self._recount())
            chores = [asyncio.create_task(chore) for chore in work]
            try:
                while self.link and not any(chore.done() for chore in chores):
                    async with self._trying():
                        before, alive = alive, await self._beat()
                        self.in_doubt |= bool(before - alive)
                    link.post(self.name, Letter())
                    await asyncio.sleep(BEAT_SECONDS)
                    if time.monotonic() - self.echoed_at > PRESUMED_DEAD_SECONDS:
                        self._lose_touch("the subscription went silent")
                for chore in chores:
                    if chore.done() and not chore.cancelled():
                        chore.result()  # raises what ended it, for the log
            finally:
                self.link = None
                await background.stop(chores)

    async def _beat(self) -> set[str]:
        """Report that this process is alive, and return all that are, by Redis's clock."""
        now, _ = await self.redis.time()
        async with self.redis.pipeline() as pipe:
            pipe.zadd(PROCESSES, {self.name: now})
            pipe.zremrangebyscore(PROCESSES, 0, now - PRESUMED_DEAD_SECONDS)
            pipe.zremrangebyscore(PROCESSES, now + PRESUMED_DEAD_SECONDS, "inf")  # it was set back
            pipe.zrange(PROCESSES, 0, -1)
            added, *_, alive = await pipe.execute()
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

    async def _listen(self, link: Link) -> None:
        try:
            async for letter in link.letters():
                if letter is None:
                    self._hear_echo()
                elif letter.table:
                    cache.learn(letter.table)
                    await rooms.show(letter.table)
                elif letter.ring:
                    bells.ring_here(letter.ring)
                elif letter.spent:
                    for hear in on_spending:
                        hear(*letter.spent)
                elif letter.news and letter.news.roll_call:
                    runtime.spawn(rooms.call_roll(letter.news.match_id))
                elif letter.news:
                    await rooms.deliver(letter.news)
        except FAILURES as error:
            self._lose_touch(_reason(error))

    def _hear_echo(self) -> None:
        self.echoed_at = time.monotonic()
        self.echoed.set()
        if self.said_lost:
            logger.info("In touch with Redis again")
            self.said_lost = False

    async def _send(self, link: Link) -> None:
        while await link.posted.wait():
            async with self._trying():
                await link.send_posted()

    async def check(self) -> None:
        """A write, and a letter that comes back. A full or read-only Redis still answers a ping."""
        async with self._trying():
            await self._beat()
            self.echoed.clear()
            if self.link:  # else the next link's first letter will do
                self.link.post(self.name, Letter())
            await self.echoed.wait()
            return
        raise Refusal("unavailable", N_("The server can’t use Redis. Play goes on, more slowly."))

    async def follow(self, match_id: str) -> None:
        self.followed.add(match_id)
        if self.link:
            async with self._trying():
                await self.link.follow(match_id)

    async def unfollow(self, match_id: str) -> None:
        self.followed.discard(match_id)
        if self.link:
            async with self._trying():
                await self.link.unfollow(match_id)

    async def tell(self, news: News) -> None:
        if self.link:
            self.link.post(news.match_id, Letter(news=news))
            if news.roll_call:  # a process that is stopping must not end before this is out
                async with self._trying():
                    await self.link.send_posted()

    def ring(self, topic: str) -> None:
        if self.link:
            self.link.post(topic, Letter(ring=topic))

    async def share(self, table: Table) -> None:
        if self.link:
            self.link.post(table.id, Letter(table=table))

    async def count(self, what: str, here: Counter[str]) -> Counter[str]:
        if here or what in self.counted:
            self.counted[what] = here
        async with self.one_at_a_time:
            if self.link:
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

    def tell_of_spending(self, kind: str, client: str) -> None:
        if self.link:
            self.link.post(SPENDING, Letter(spent=(kind, client)))
