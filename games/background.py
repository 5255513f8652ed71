"""Work that no request waits for."""

import asyncio
import contextvars
import logging
from collections.abc import Collection, Coroutine
from typing import Any, TypeVar

from scoring.refusal import Refusal

T = TypeVar("T")

CLEAN_UP_SECONDS = 1

logger = logging.getLogger(__name__)
_running: set[asyncio.Task[Any]] = set()  # the event loop itself holds tasks only weakly


def spawn(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    # In a context of its own, since it outlives the request that started it.
    task = asyncio.create_task(work, context=contextvars.Context())
    _running.add(task)
    task.add_done_callback(_finished)
    return task


async def see_through(work: Coroutine[Any, Any, T]) -> T:
    """Wait for work that must finish even if its request is cancelled by a hang-up."""
    return await asyncio.shield(spawn(work))


def _finished(task: asyncio.Task[Any]) -> None:
    _running.discard(task)
    error = None if task.cancelled() else task.exception()
    if error and not isinstance(error, Refusal):
        logger.error("A background task failed", exc_info=error)


async def stop(tasks: Collection[asyncio.Task[Any]]) -> None:
    """Cancel until they have ended. Once is not enough: on Python 3.11, a cancellation that
    arrives while redis-py is writing can be lost, and channels-redis swallows some itself."""
    ended = asyncio.gather(*tasks, return_exceptions=True)
    while not ended.done():
        for task in tasks:
            task.cancel()
        await asyncio.wait([ended], timeout=CLEAN_UP_SECONDS)


async def stop_all() -> None:
    while _running:  # a task may start another as it ends
        tasks = tuple(_running)
        await stop(tasks)
        _running.difference_update(tasks)  # their own callbacks may not have run yet
