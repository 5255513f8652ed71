"""A process that runs the solver's jobs, one at a time, and is replaced if it fails.

`ProcessPoolExecutor` has no deadline, can't kill its process, and fails every queued job with it.
"""

import asyncio
import logging
import multiprocessing
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any, TypeVar

from solver import worker

T = TypeVar("T")

JOB_SECONDS = 20.0  # the slowest job takes under three on a quiet machine
START_SECONDS = 10.0  # more for a process's first job, which loads NumPy
EXIT_SECONDS = 1

EXITS: dict[int | None, str] = {
    worker.OUT_OF_MEMORY: "ran out of memory",
    worker.CANNOT_LOAD: "couldn't load the solver, perhaps for lack of memory",
    -9: "was killed, perhaps for lack of memory",
}

logger = logging.getLogger(__name__)


class Failed(Exception):
    """The process failed, which may be no fault of its job."""


class _Process:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would copy open connections
        self.has_answered = False
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=worker.serve, args=[theirs], daemon=True)
        # Writing to a frozen process can block as well as reading, so a thread does both.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="solver")
        with theirs, ExitStack() as on_failure:
            on_failure.callback(self._pipe.close)
            self._latest: Future[Any] = self._thread.submit(int)  # the thread's start may fail too
            self._process.start()
            on_failure.pop_all()

    @property
    def pid(self) -> int | None:
        return self._process.pid

    def is_alive(self) -> bool:
        return self._process.is_alive()

    async def ask(self, job: object) -> Any:
        def exchange() -> Any:
            self._pipe.send(job)
            return self._pipe.recv()

        self._latest = self._thread.submit(exchange)
        answer = await asyncio.wrap_future(self._latest)
        self.has_answered = True
        return answer

    def how_it_ended(self) -> str:
        self._process.join(EXIT_SECONDS)
        code = self._process.exitcode
        return EXITS.get(code, f"ended with code {code}")

    def kill(self) -> None:
        """A frozen process heeds nothing gentler, and it has nothing to save."""
        self._process.kill()
        self._process.join(EXIT_SECONDS)
        self._latest.add_done_callback(lambda _: self._pipe.close())  # once nothing reads it
        self._thread.shutdown(wait=False)


class HelperProcess:
    """Its process starts when it is needed."""

    def __init__(self, purpose: str) -> None:
        self._purpose = purpose
        self._process: _Process | None = None

    async def run(self, work: Callable[..., T], args: tuple[Any, ...]) -> T:
        """The caller must not overlap two jobs."""
        process = self._living_process()
        seconds = JOB_SECONDS + (0 if process.has_answered else START_SECONDS)
        result: T
        try:
            async with asyncio.timeout(seconds):
                result, error = await process.ask((work, args))
        except TimeoutError:
            self._drop(process, f"gave no answer in {seconds:g} seconds")
            raise Failed from None
        except (EOFError, OSError):
            self._drop(process, process.how_it_ended())
            raise Failed from None
        except asyncio.CancelledError:
            self.close()  # or the next job's deadline would run while this one does
            raise
        if error:
            raise error
        return result

    def _living_process(self) -> _Process:
        if self._process and not self._process.is_alive():
            self._drop(self._process, self._process.how_it_ended())
        try:
            self._process = self._process or _Process()
        except (OSError, RuntimeError, MemoryError) as error:
            logger.warning("The solver's helper for %s can't be started: %r", self._purpose, error)
            raise Failed from None
        return self._process

    def _drop(self, process: _Process, why: str) -> None:
        if process is self._process:  # else it was closed on purpose
            self.close()
            line = "The solver's helper for %s (process %s) %s. A new one takes over."
            logger.warning(line, self._purpose, process.pid, why)

    def close(self) -> None:
        if self._process:
            self._process.kill()
        self._process = None
