"""How many of one client's HTTP requests run at once. Each has a thread, which slows every move."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import lru_cache
from typing import Any

from django.conf import settings

from games import limits, runtime

HOLD_SECONDS = 0.25  # a slower request is waiting, as for a review, and lets the next one start


@runtime.owned
def _lanes() -> Callable[[str], asyncio.Semaphore]:
    remembering = lru_cache(limits.CLIENTS_REMEMBERED)
    return remembering(lambda client: asyncio.Semaphore(limits.REQUESTS_AT_ONCE))


async def in_lane(client: str, request: Callable[[], Coroutine[Any, Any, object]]) -> None:
    """Run the request to its end, starting when the client has a lane free."""
    if not settings.RATE_LIMITS:
        await request()
        return
    async with asyncio.TaskGroup() as group, _lanes()(client):
        await asyncio.wait([group.create_task(request())], timeout=HOLD_SECONDS)
