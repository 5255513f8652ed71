"""All that a server process holds in memory: its pools, caches, tasks, clock and chance.

A module keeps no such state itself. It declares it with `owned`, and a job with `add_job`.
The ASGI application calls `start`.
"""

import asyncio
import atexit
import threading
from collections.abc import Callable, Coroutine, Iterator
from contextlib import ExitStack, contextmanager
from functools import wraps
from typing import Any, TypeVar

from games import background
from games.world import REAL, World

T = TypeVar("T")


class Runtime:
    def __init__(self, world: World = REAL) -> None:
        self.world = world
        self.tasks = background.Tasks()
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

    def start(self) -> None:
        """Start the jobs on the running event loop, unless they run there already."""
        loop = asyncio.get_running_loop()
        if self._started_on is not loop:
            self._started_on = loop
            for job, pause in _jobs.items():
                self.tasks.spawn(background.repeat(job, pause))

    async def stop_tasks(self) -> None:
        await self.tasks.stop()
        self._started_on = None

    async def stop(self) -> None:
        await self.stop_tasks()
        self.close()

    def close(self) -> None:
        """Close the pools and drop the caches. Each is made anew if it is needed again."""
        self._closers.close()
        self._parts = {}


_jobs: dict[background.Job, float] = {}
_current = Runtime()
atexit.register(_current.close)  # for a process that ends without `stop`, as on a reload


def owned(make: Callable[[], T], close: Callable[[T], object] | None = None) -> Callable[[], T]:
    """Like `functools.cache` on a function with no arguments, but the runtime keeps the result."""

    @wraps(make, updated=())
    def get() -> T:
        return _current.part(get, make, close)

    return get


def add_job(job: background.Job, pause: float) -> None:
    """Have every process run a job, again and again. Call this from an app's `ready`."""
    _jobs[job] = pause


def start() -> None:
    _current.start()


async def stop() -> None:
    await _current.stop()


def world() -> World:
    return _current.world


def spawn(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    return _current.tasks.spawn(work)


async def see_through(work: Coroutine[Any, Any, T]) -> T:
    """Wait for work that must finish even if its request is cancelled by a hang-up."""
    return await asyncio.shield(spawn(work))


async def stop_all() -> None:
    """End the tasks, and leave the pools and caches."""
    await _current.stop_tasks()


@contextmanager
def using(runtime: Runtime) -> Iterator[Runtime]:
    """For tests: another runtime for a while, with empty caches and its own time and chance."""
    global _current
    before, _current = _current, runtime
    try:
        yield runtime
    finally:
        runtime.close()
        _current = before
