"""Other processes, reached through Redis.

Redis holds nothing that matters. While it is down, each process serves its own sockets, and
`rooms.sweep` finds in the database whatever they missed.
"""

import asyncio
import contextlib
import json
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator
from typing import Any

from django.conf import settings
from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis

from games import runtime, signals
from games.match.state import MatchState
from games.realtime import rooms, topics
from games.realtime.peers import Broadcast, Peers
from games.realtime.redis_link import Link, RedisMessage
from games.storage import cache
from scoring.refusal import N_, Refusal

BEAT_SECONDS = 1
PRESUMED_DEAD_SECONDS = 8
PATIENCE_SECONDS = 3
RECOUNT_PAUSE_SECONDS = 0.1
GATHER_SECONDS = 0.05  # after a message, for others to share the next trip. A move never waits.
COUNTS_EXPIRE_SECONDS = 24 * 3600
PROCESSES = "mastermind:processes"
SPENDING = "spending"  # a topic that every process subscribes to
FAILURES = (RedisError, OSError)

logger = logging.getLogger(__name__)


def _reason(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"


class RedisPeers(Peers):
    def __init__(self) -> None:
        self.name = runtime.process_name()
        # In a burst this pool waits for a connection, where the default one would raise.
        pool: Any = BlockingConnectionPool.from_url(settings.REDIS_URL, decode_responses=True)
        self.redis = Redis.from_pool(pool)
        self.link: Link | None = None  # None while out of touch
        self.echoed_at = 0.0
        self.echoed = asyncio.Event()
        self.said_lost = False
        self.in_doubt = True  # whether every count should be read again at once
        self.subscribed: set[str] = set()
        self.counted: dict[str, Counter[str]] = {}
        self.one_at_a_time = asyncio.Lock()  # so that an older count can't overwrite a newer

    @property
    def connected(self) -> bool:
        return self.link is not None

    @contextlib.asynccontextmanager
    async def _trying(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                yield
        except FAILURES as error:
            self._disconnect(_reason(error))

    def _disconnect(self, reason: str) -> None:
        if self.link:
            logger.warning("Lost touch with Redis (%s)", reason)
            self.said_lost = True
        self.link = None

    async def stay_connected(self) -> None:
        while True:
            with contextlib.suppress(*FAILURES):
                await self._connect_and_beat()
            await asyncio.sleep(BEAT_SECONDS)

    async def _connect_and_beat(self) -> None:
        """Reconnect, then send a heartbeat each second until anything fails."""
        async with contextlib.aclosing(Link(self.redis, self.name)) as link:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self.redis.connection_pool.disconnect()
                alive = await self._beat()
                await link.subscribe(SPENDING)
                await link.subscribe(self.name)
            self.link, self.in_doubt, self.echoed_at = link, True, time.monotonic()
            work = (self._listen(link), self._send(link), self._recount())
            chores = [asyncio.create_task(chore) for chore in work]
            try:
                while self.link and not any(chore.done() for chore in chores):
                    async with self._trying():
                        before, alive = alive, await self._beat()
                        self.in_doubt |= bool(before - alive)
                    link.post(self.name, RedisMessage())
                    await asyncio.sleep(BEAT_SECONDS)
                    if time.monotonic() - self.echoed_at > PRESUMED_DEAD_SECONDS:
                        self._disconnect("the subscription went silent")
                for chore in chores:
                    if chore.done() and not chore.cancelled():
                        chore.result()  # raises what ended it, for the log
            finally:
                self.link = None
                await runtime.cancel(chores)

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
            self._disconnect("it has forgotten this process")
        return set(alive)

    async def _recount(self) -> None:
        """Read every count again and again, since a lost message leaves one wrong. It pauses
        between counts, unless a process or Redis has just come or gone."""
        for match_id in tuple(self.subscribed):
            if match_id in self.subscribed:
                await self.subscribe(match_id)
        while True:
            urgent, self.in_doubt = self.in_doubt, False
            for what in tuple(self.counted):
                if what in self.subscribed:
                    await rooms.count_sockets(what, tell_others=urgent)
                else:
                    await self.count(what, self.counted.get(what, Counter()))
                if not (urgent or self.in_doubt):
                    await asyncio.sleep(RECOUNT_PAUSE_SECONDS)
            await asyncio.sleep(BEAT_SECONDS)

    async def _listen(self, link: Link) -> None:
        try:
            async for message in link.messages():
                if message is None:
                    self._hear_echo()
                elif message.state:
                    cache.learn(message.state)
                    await rooms.publish_here(message.state)
                elif message.notify:
                    topics.notify_here(message.notify)
                elif message.spent:
                    kind, client = message.spent
                    signals.limit_spent.send(None, kind=kind, client=client)
                elif message.broadcast and message.broadcast.presence_changed:
                    runtime.spawn(rooms.count_sockets(message.broadcast.match_id))
                elif message.broadcast:
                    await rooms.broadcast_here(message.broadcast)
        except FAILURES as error:
            self._disconnect(_reason(error))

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
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(GATHER_SECONDS):
                    await link.urgent.wait()

    async def check(self) -> None:
        """A write, and a message that comes back. A full or read-only Redis answers a ping."""
        async with self._trying():
            await self._beat()
            self.echoed.clear()
            if self.link:  # else the next link's first message will do
                self.link.post(self.name, RedisMessage())
            await self.echoed.wait()
            return
        raise Refusal("unavailable", N_("The server can’t use Redis. Play goes on, more slowly."))

    async def subscribe(self, topic: str) -> None:
        self.subscribed.add(topic)
        if self.link:
            async with self._trying():
                await self.link.subscribe(topic)

    async def unsubscribe(self, topic: str) -> None:
        self.subscribed.discard(topic)
        if self.link:
            async with self._trying():
                await self.link.unsubscribe(topic)

    async def broadcast(self, broadcast: Broadcast) -> None:
        if self.link:
            self.link.post(broadcast.match_id, RedisMessage(broadcast=broadcast))
            if broadcast.presence_changed:  # a stopping process must not end before this is out
                async with self._trying():
                    await self.link.send_posted()

    def notify(self, topic: str) -> None:
        if self.link:
            self.link.post(topic, RedisMessage(notify=topic))

    async def publish(self, state: MatchState) -> None:
        if self.link:
            self.link.post(state.id, RedisMessage(state=state))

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

    def report_spending(self, kind: str, client: str) -> None:
        if self.link:
            self.link.post(SPENDING, RedisMessage(spent=(kind, client)))
