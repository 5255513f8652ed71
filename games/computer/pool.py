"""The solver's bounded queues. It works in other processes, so that no move waits on its maths."""

import asyncio
import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from django.conf import settings

from games import runtime
from scoring.refusal import N_, Refusal
from scoring.round import Round
from solver import worker
from solver.space import Clues

T = TypeVar("T")


def busy() -> Refusal:
    return Refusal("unavailable", N_("The computer is busy. Try again shortly."))


class _Helper:
    """One process, started when it is first needed."""

    def __init__(self) -> None:
        self.waiting = 0
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        # Spawned, since a fork would copy open sockets and database connections.
        pool = self._pool = self._pool or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), worker.settle_in
        )
        self.waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, work, *args)
        except BrokenProcessPool:  # killed, perhaps for memory: the next job gets a new one
            if self._pool is pool:
                self.close()
            raise busy() from None
        finally:
            self.waiting -= 1

    def close(self) -> None:
        if self._pool:
            # Waits for the job in hand. Not waiting races with Python's own clean-up at exit.
            self._pool.shutdown(cancel_futures=True)
        self._pool = None


class Queue:
    """At most so many jobs, for a helper process of its own."""

    def __init__(self, length: int) -> None:
        self.length = length
        self._helper = runtime.owned(_Helper, close=_Helper.close)

    @property
    def waiting(self) -> int:
        return self._helper().waiting

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        if self.waiting >= self.length:
            raise busy()
        return await self._helper().run(work, *args)

    def close(self) -> None:
        self._helper().close()


# Two queues, so that many reviews don't hold up the computer's moves or the meter.
for_play = Queue(settings.SOLVER_QUEUES["play"])
for_reviews = Queue(settings.SOLVER_QUEUES["reviews"])


def clues_of(round: Round) -> Clues:
    """What the breaker knows of a round. It is all that the solver is ever given."""
    return tuple((row.pegs, row.keys) for row in round.rows if row.keys)
