"""One process's link to Redis pub/sub: a channel for each match, and an outbox.

Neither of Channels' Redis layers is used. The pub/sub one waits for a round trip on each message.
The other closes idle sockets, and all of them when Redis restarts. Here all that is waiting goes
out in one pipeline, and nobody's reply waits for Redis.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterator

from msgspec import Struct, json
from redis.asyncio import Redis

from games.match.state import MatchState
from games.realtime.peers import Broadcast

PREFIX = "mastermind:news:"


class RedisMessage(Struct, omit_defaults=True):
    """Frames for sockets, a committed match, a topic that has changed, or the kind of limit that a
    client has drawn on. An empty one only tests the link."""

    broadcast: Broadcast | None = None
    state: MatchState | None = None
    notify: str = ""
    spent: tuple[str, str] | None = None


_DECODER = json.Decoder(RedisMessage)


@contextlib.contextmanager
def _failing_as_one() -> Iterator[None]:
    """When the connection breaks, redis-py has the listener and a subscriber each reconnect it. The
    second to read gets a RuntimeError from asyncio, which only means that the link is broken."""
    try:
        yield
    except RuntimeError as error:
        raise ConnectionError(error) from error


class Link:
    """It lasts until anything fails. Redis replays nothing, so the next one starts afresh."""

    def __init__(self, redis: Redis, name: str) -> None:
        self.redis, self.name = redis, name
        self.pubsub = redis.pubsub(ignore_subscribe_messages=True)
        self.outbox: list[tuple[str, str]] = []
        self.posted, self.urgent = asyncio.Event(), asyncio.Event()
        self.subscribing, self.sending = asyncio.Lock(), asyncio.Lock()

    async def subscribe(self, topic: str) -> None:
        async with self.subscribing:
            with _failing_as_one():
                await self.pubsub.subscribe(PREFIX + topic)

    async def unsubscribe(self, topic: str) -> None:
        async with self.subscribing:
            with _failing_as_one():
                await self.pubsub.unsubscribe(PREFIX + topic)

    def post(self, topic: str, message: RedisMessage) -> None:
        self.outbox.append((PREFIX + topic, self.name + json.encode(message).decode()))
        self.posted.set()
        if message.state:
            self.urgent.set()

    async def send_posted(self) -> None:
        async with self.sending:  # one pipeline at a time, so that messages keep their order
            self.posted.clear()
            self.urgent.clear()
            messages, self.outbox = self.outbox, []
            async with self.redis.pipeline(transaction=False) as pipe:
                for channel, text in messages:
                    pipe.publish(channel, text)
                await pipe.execute()

    async def messages(self) -> AsyncIterator[RedisMessage | None]:
        """Redis echoes this process's own messages to it. Each of those comes as None, unread."""
        with _failing_as_one():
            async for message in self.pubsub.listen():
                sender, text = message["data"][: len(self.name)], message["data"][len(self.name) :]
                yield None if sender == self.name else _DECODER.decode(text)

    async def aclose(self) -> None:
        await self.pubsub.aclose()
