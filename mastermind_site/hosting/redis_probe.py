"""Tries at start everything that play asks of Redis, through the clients that play uses."""

import asyncio
import secrets
from contextlib import aclosing

from django.core.exceptions import ImproperlyConfigured
from redis import exceptions

from games.realtime.redis_link import Link, RedisMessage
from games.realtime.redis_peers import RedisPeers

PATIENCE_SECONDS = 5
CURES = {
    exceptions.AuthenticationError: "Check the user and password in it.",
    exceptions.ReadOnlyError: "Point it at the primary.",
    exceptions.OutOfMemoryError: "Give Redis more memory.",
    exceptions.ResponseError: "Its user needs the ACL rules ~mastermind* &mastermind* +@all.",
}


def require_working() -> None:
    try:
        # With a factory, the runner leaves the thread's current loop alone.
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            runner.run(_try_everything())
    except (exceptions.RedisError, OSError) as error:
        raise ImproperlyConfigured(f"Can't use the Redis at REDIS_URL. {_explain(error)}") from None
    except (ValueError, TypeError, AttributeError):  # their text may quote the password
        raise ImproperlyConfigured(
            "Can't use the Redis at REDIS_URL. It must look like redis://user:password@host:6379/0,"
            " with special characters percent-encoded and only options that redis-py knows."
        ) from None


def _explain(error: Exception) -> str:
    said = str(error).rstrip(".") or f"It gave no answer in {PATIENCE_SECONDS} seconds"
    if said == "DB index is out of range":
        return f"{said}. Check the number after its last slash."
    known = (cure for kind, cure in CURES.items() if isinstance(error, kind))
    return f"{said}. {next(known, 'Check the address, and that Redis runs.')}"


async def _try_everything() -> None:
    peers, name = RedisPeers(), f"mastermind:probe:{secrets.token_hex(8)}"
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await _try_keys(peers, name)
            await _try_pubsub(peers)
    finally:
        await peers.redis.aclose()


async def _try_keys(peers: RedisPeers, key: str) -> None:
    await peers.redis.time()
    async with peers.redis.pipeline() as pipe:
        pipe.zadd(key, {"a": 0})
        pipe.zrange(key, 0, -1)
        pipe.zremrangebyscore(key, 0, 0)
        pipe.hset(key, "a", "b")
        pipe.expire(key, PATIENCE_SECONDS)
        pipe.hgetall(key)
        pipe.hdel(key, "a")
        await pipe.execute()


async def _try_pubsub(peers: RedisPeers) -> None:
    async with aclosing(Link(peers.redis, peers.name)) as link:
        await link.subscribe(peers.name)
        await link.pubsub.get_message(timeout=None)  # Redis confirms the subscription, or refuses
        link.post(peers.name, RedisMessage())
        await link.send_posted()
        await anext(link.messages())
