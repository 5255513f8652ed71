"""How much may be going on at once: the open sockets, and one client's HTTP requests."""

import asyncio
from collections import Counter
from collections.abc import Callable, Coroutine
from functools import lru_cache
from typing import Any

from django.conf import settings

from games import limits, runtime
from games.realtime.peers import SPECTATOR, peers
from scoring.refusal import N_, Refusal

HOLD_SECONDS = 0.25  # a slower request is waiting, as for a review, and lets the next one start


class _Counts:
    def __init__(self) -> None:
        self.total = 0
        self.by_client = Counter[str]()


_counts = runtime.per_process(_Counts)


async def count_socket(client: str, change: int) -> None:
    """Count a socket in or out. A refused socket is counted in too, and must be counted out."""
    counts = _counts()
    counts.total += change
    counts.by_client[client] += change
    here = +Counter(sockets=counts.by_client[client])
    if not here:
        del counts.by_client[client]
    if change > 0 and counts.total > settings.MOST_SOCKETS:
        raise Refusal("unavailable", N_("The server is full. Try again shortly."))
    if settings.RATE_LIMITS:
        everywhere = await peers().count(f"client:{client}", here)
        if change > 0 and everywhere.total() > limits.SOCKETS_PER_CLIENT:
            raise _too_many()


def open_sockets() -> int:
    return _counts().total


def check_crowd(sockets: Counter[str], seat: str | None) -> None:
    """Each audience has its own cap, so that spectators can't crowd a player out."""
    most = limits.SOCKETS_PER_SEAT if seat else limits.SPECTATORS
    if settings.RATE_LIMITS and sockets[seat or SPECTATOR] > most:
        raise _too_many()


def _too_many() -> Refusal:
    return Refusal("rate_limited", N_("Too many connections are open. Close some tabs."))


@runtime.per_process
def _semaphores() -> Callable[[str], asyncio.Semaphore]:
    remembering = lru_cache(limits.CLIENTS_REMEMBERED)
    return remembering(lambda client: asyncio.Semaphore(limits.REQUESTS_AT_ONCE))


async def run_in_turn(client: str, request: Callable[[], Coroutine[Any, Any, object]]) -> None:
    """Start it when few of the client's are running. Each has a thread, which slows moves."""
    if not settings.RATE_LIMITS:
        await request()
        return
    async with asyncio.TaskGroup() as group, _semaphores()(client):
        await asyncio.wait([group.create_task(request())], timeout=HOLD_SECONDS)
