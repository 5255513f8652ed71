"""All that a server process holds in memory: its pools, caches, tasks, clock and chance.

A module keeps no such state itself, so that a test can start afresh. It declares state with
`per_process`, and a background job with `add_job`. The ASGI application starts `current`.
"""

import asyncio
import atexit
import contextvars
import logging
import secrets
import threading
from collections.abc import Awaitable, Callable, Collection, Coroutine
from contextlib import ExitStack
from functools import wraps
from typing import Any, TypeVar

from games.match.world import REAL, World
from scoring.refusal import Refusal

T = TypeVar("T")
Job = Callable[[], Awaitable[object]]

CLEAN_UP_SECONDS = 1

logger = logging.getLogger(__name__)


class Runtime:
    def __init__(self, world: World) -> None:
        self.world = world
        self._tasks: set[asyncio.Task[Any]] = set()  # the event loop holds them only weakly
        self._parts: dict[object, Any] = {}
        self._closers = ExitStack()
        self._making = threading.RLock()  # database threads ask for parts too
        self._started_on: asyncio.AbstractEventLoop | None = None

    def part(self, key: object, make: Callable[[], T], close: Callable[[T], object] | None) -> T:
        if key not in self._parts:
            with self._making:
                if key not in self._parts:
                    self._parts[key] = make()
                    if close:
                        self._closers.callback(close, self._parts[key])
        part: T = self._parts[key]
        return part

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        # In a context of its own, since it outlives the request that started it.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, Refusal):
            logger.error("A background task failed", exc_info=error)

    def start(self) -> None:
        """Start the jobs on the running event loop, unless they run there already."""
        loop = asyncio.get_running_loop()
        if self._started_on is not loop:
            self._started_on = loop
            for job, pause in jobs.items():
                self.spawn(_repeat(job, pause))

    async def stop(self) -> None:
        while self._tasks:  # a task may start another as it ends
            tasks = tuple(self._tasks)
            await cancel(tasks)
            self._tasks.difference_update(tasks)  # their own callbacks may not have run yet
        self._started_on = None
        self.close()

    def close(self) -> None:
        """Close the pools and drop the caches. Each is made anew if it is needed again."""
        self._closers.close()
        self._parts = {}


jobs: dict[Job, float] = {}
current = Runtime(REAL)
atexit.register(current.close)  # for a process that ends without `stop`, as on a reload


def per_process(
    make: Callable[[], T], close: Callable[[T], object] | None = None
) -> Callable[[], T]:
    """Like `functools.cache` on a function with no arguments, but the runtime keeps the result."""

    @wraps(make, updated=())
    def get() -> T:
        return current.part(get, make, close)

    return get


@per_process
def process_name() -> str:
    """Tells this process from the others, and from earlier ones."""
    return secrets.token_hex(8)


def add_job(job: Job, pause: float) -> None:
    """Have every process run a job, with so many seconds between runs. For an app's `ready`."""
    jobs[job] = pause


def world() -> World:
    return current.world


def spawn(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    """Start a task that nobody waits for. If it fails, that is logged."""
    return current.spawn(work)


async def shielded(work: Coroutine[Any, Any, T]) -> T:
    """Wait for work that must finish even if its request is cancelled by a hang-up."""
    return await asyncio.shield(spawn(work))


async def cancel(tasks: Collection[asyncio.Task[Any]]) -> None:
    """Cancel until they have ended. Once is not enough: on Python 3.11, a cancellation that
    arrives while redis-py is writing can be lost."""
    ended = asyncio.gather(*tasks, return_exceptions=True)
    while not ended.done():
        for task in tasks:
            task.cancel()
        await asyncio.wait([ended], timeout=CLEAN_UP_SECONDS)


async def _repeat(job: Job, pause: float) -> None:
    while True:
        try:
            await job()
        except (Exception, asyncio.CancelledError) as error:
            if (task := asyncio.current_task()) and task.cancelling():
                raise  # the job is being stopped; otherwise only what it waited for was cancelled
            if not (isinstance(error, Refusal) and error.code == "unavailable"):  # logged already
                logger.exception("The job %r failed, and will run again", job)
        await asyncio.sleep(pause)
