"""One process's link to Redis pub/sub: a channel for each match, and an outbox.

Channels' Redis layer waits for a round trip on each message, one after another. Here all that
is waiting goes out in one pipeline, and nobody's reply waits for Redis.
"""

import asyncio
from collections.abc import AsyncIterator

from msgspec import Struct, json
from redis.asyncio import Redis

from games.delivery.peers import News
from games.match.table import Table

PREFIX = "mastermind:news:"


class Letter(Struct, omit_defaults=True):
    """News for sockets, a committed table, a topic to ring, or the kind of limit that a client
    has drawn on. An empty one only tests the link."""

    news: News | None = None
    table: Table | None = None
    ring: str = ""
    spent: tuple[str, str] | None = None


_LETTER = json.Decoder(Letter)


class Link:
    """It lasts until anything fails. Redis replays nothing, so the next one starts afresh."""

    def __init__(self, redis: Redis, name: str) -> None:
        self.redis, self.name = redis, name
        self.pubsub = redis.pubsub(ignore_subscribe_messages=True)
        self.outbox: list[tuple[str, str]] = []
        self.posted = asyncio.Event()
        self.subscribing, self.sending = asyncio.Lock(), asyncio.Lock()

    async def follow(self, topic: str) -> None:
        async with self.subscribing:
            await self.pubsub.subscribe(PREFIX + topic)

    async def unfollow(self, topic: str) -> None:
        async with self.subscribing:
            await self.pubsub.unsubscribe(PREFIX + topic)

    def post(self, topic: str, letter: Letter) -> None:
        self.outbox.append((PREFIX + topic, self.name + json.encode(letter).decode()))
        self.posted.set()

    async def send_posted(self) -> None:
        async with self.sending:  # one pipeline at a time, so that letters keep their order
            self.posted.clear()
            letters, self.outbox = self.outbox, []
            async with self.redis.pipeline(transaction=False) as pipe:
                for channel, text in letters:
                    pipe.publish(channel, text)
                await pipe.execute()

    async def letters(self) -> AsyncIterator[Letter | None]:
        """Redis echoes this process's own letters to it. Each of those comes as None, unread."""
        async for message in self.pubsub.listen():
            sender, text = message["data"][: len(self.name)], message["data"][len(self.name) :]
            yield None if sender == self.name else _LETTER.decode(text)

    async def aclose(self) -> None:
        await self.pubsub.aclose()
