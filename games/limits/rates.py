"""How often one client may ask. No limit reads the wall clock, which may be set."""

import asyncio
import time
from collections.abc import Callable
from functools import lru_cache
from typing import NoReturn

from django.conf import settings

from games import limits, runtime
from games.realtime.peers import peers
from scoring.refusal import N_, Refusal


class TokenBucket:
    """It is asked on every command, so it stays in this process."""

    __slots__ = ("at", "burst", "left", "rate", "turn")

    def __init__(self, rate: float, burst: int) -> None:
        self.rate, self.burst = rate, burst
        self.left, self.at, self.turn = float(burst), time.monotonic(), 0.0

    def refilled(self) -> float:
        now = time.monotonic()
        self.left, self.at = min(self.burst, self.left + (now - self.at) * self.rate), now
        return self.left

    def take(self) -> bool:
        if self.refilled() < 1:
            return False
        self.left -= 1
        return True

    async def wait_for_turn(self) -> None:
        now = time.monotonic()
        self.turn = min(max(self.turn, now) + limits.REFUSAL_PAUSE, now + limits.LONGEST_PAUSE)
        await asyncio.sleep(self.turn - now)


@runtime.per_process
def _buckets() -> Callable[[str, tuple[int, int]], TokenBucket]:
    return lru_cache(limits.CLIENTS_REMEMBERED)(lambda client, limit: TokenBucket(*limit))


@runtime.per_process
def _for_storing() -> Callable[[str, str], list[TokenBucket]]:
    remembering = lru_cache(limits.CLIENTS_REMEMBERED)
    return remembering(lambda kind, client: [TokenBucket(*limit) for limit in limits.STORED[kind]])


async def charge_for_new(client: str) -> None:
    _charge_for_storing("new", client)


async def charge_for_attempt(client: str) -> None:
    """For a solo game that a whole class starts at once, such as the lesson."""
    _charge_for_storing("attempt", client)


def _charge_for_storing(kind: str, client: str) -> None:
    if not settings.RATE_LIMITS:
        return
    if any(bucket.refilled() < 1 for bucket in _for_storing()(kind, client)):
        message = N_("Too many new matches or links from this network. Try again in a minute.")
        raise Refusal("rate_limited", message)
    spend(kind, client)
    peers().report_spending(kind, client)


def spend(kind: str, client: str, **kwargs: object) -> None:
    """Processes that spend the last one at the same moment run up a debt."""
    for bucket in _for_storing()(kind, client):
        bucket.left = bucket.refilled() - 1


async def charge_for_command(own: TokenBucket, client: str) -> None:
    if settings.RATE_LIMITS:
        shared = _buckets()(client, limits.COMMANDS_PER_CLIENT)
        if not (own.take() and shared.take()):
            await _slow_down(shared)


async def charge_for_request(client: str, for_file: bool = False) -> None:
    """A socket's handshake counts as a request too."""
    await _charge(client, limits.FILES_PER_CLIENT if for_file else limits.REQUESTS_PER_CLIENT)


async def charge_for_forgetting(client: str) -> None:
    await _charge(client, limits.FORGETS_PER_CLIENT)


def charge_for_reading(client: str, rows: int) -> None:
    """Only a read tells its cost, so that is run up as a debt. With 0 rows it only checks."""
    if settings.RATE_LIMITS:
        bucket = _buckets()(client, limits.READS_PER_CLIENT)
        if bucket.refilled() < 0:
            raise _too_fast()
        bucket.left -= rows


async def _charge(client: str, limit: tuple[int, int]) -> None:
    if settings.RATE_LIMITS and not (shared := _buckets()(client, limit)).take():
        await _slow_down(shared)


async def _slow_down(shared: TokenBucket) -> NoReturn:
    # Refusals are spaced out, so that answering a flood can't take all of the server's time.
    await shared.wait_for_turn()
    raise _too_fast()


def _too_fast() -> Refusal:
    return Refusal("rate_limited", N_("Too many commands at once. Slow down a little."))
