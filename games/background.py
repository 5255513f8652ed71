"""Work that no request waits for."""

import asyncio
import contextvars
import logging
from collections.abc import Coroutine
from typing import Any, TypeVar

from scoring.refusal import Refusal

T = TypeVar("T")

logger = logging.getLogger(__name__)
_running: set[asyncio.Task[Any]] = set()  # the event loop itself holds tasks only weakly


def spawn(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    # In a context of its own, since it outlives the request that started it.
    task = asyncio.create_task(work, context=contextvars.Context())
    _running.add(task)
    task.add_done_callback(_finished)
    return task


def _finished(task: asyncio.Task[Any]) -> None:
    _running.discard(task)
    error = None if task.cancelled() else task.exception()
    if error and not isinstance(error, Refusal):
        logger.error("A background task failed", exc_info=error)


def cancel_all() -> list[asyncio.Task[Any]]:
    return [task for task in tuple(_running) if task.cancel()]
