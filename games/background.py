"""Tasks that no request waits for."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Collection, Coroutine
from typing import Any, TypeVar

from scoring.refusal import Refusal

T = TypeVar("T")
Job = Callable[[], Awaitable[object]]

CLEAN_UP_SECONDS = 1

logger = logging.getLogger(__name__)


class Tasks:
    """Holds tasks until they end, which the event loop doesn't, and logs those that fail."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        # In a context of its own, since it outlives the request that started it.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, Refusal):
            logger.error("A background task failed", exc_info=error)

    async def stop(self) -> None:
        while self._running:  # a task may start another as it ends
            tasks = tuple(self._running)
            await stop(tasks)
            self._running.difference_update(tasks)  # their own callbacks may not have run yet


async def repeat(job: Job, pause: float) -> None:
    """Run a job until cancelled, with so many seconds between runs, whatever it raises."""
    while True:
        try:
            await job()
        except (Exception, asyncio.CancelledError) as error:
            if (task := asyncio.current_task()) and task.cancelling():
                raise  # the job is being stopped; otherwise only what it waited for was cancelled
            if not (isinstance(error, Refusal) and error.code == "unavailable"):  # logged already
                logger.exception("The job %s failed, and will run again", name_of(job))
        await asyncio.sleep(pause)


def name_of(function: object) -> str:
    return getattr(function, "__qualname__", repr(function))


async def stop(tasks: Collection[asyncio.Task[Any]]) -> None:
    """Cancel until they have ended. Once is not enough: on Python 3.11, a cancellation that
    arrives while redis-py is writing can be lost."""
    ended = asyncio.gather(*tasks, return_exceptions=True)
    while not ended.done():
        for task in tasks:
            task.cancel()
        await asyncio.wait([ended], timeout=CLEAN_UP_SECONDS)
