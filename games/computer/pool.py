"""The solver's bounded queues. It works in other processes, so that no move waits on its maths."""

import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.conf import settings

from games import runtime
from games.computer.fair_lock import FairLock
from games.computer.helper_process import Failed, HelperProcess
from games.metrics import metrics
from scoring.refusal import N_, Refusal
from scoring.round import Round
from solver.space import Clues

T = TypeVar("T")

TRIES = 2  # since a helper's failure is seldom its job's fault
SHORTEST_REST_SECONDS = 2
REST_PER_WORK = 3  # so that a job that keeps failing gets at most a quarter of the helper's time

_BUSY = N_("The computer is busy. Try again shortly.")


class Resting(Refusal):
    """The job has failed, and is refused for a while."""

    def __init__(self) -> None:
        super().__init__("unavailable", _BUSY)


@dataclass(frozen=True, eq=False)
class Ticket:
    """`subject` is the same whenever the same work is asked for. `client` is who asks, if known."""

    subject: Hashable = field(default_factory=object)
    client: str = ""


class Queue:
    """At most so many jobs, for a helper process of its own."""

    def __init__(self, length: int, purpose: str) -> None:
        self.length, self.helper = length, HelperProcess(purpose)
        self.is_recovering = False  # no job has ended well since the helper failed
        self._lock = FairLock()
        self._tickets: set[Ticket] = set()
        self._rests_until: dict[Hashable, float] = {}

    def check(self, ticket: Ticket) -> None:
        """Raise the refusal that `run` would give at once. A client may fill half of the room that
        the others leave."""
        if time.monotonic() < self._rests_until.get(ticket.subject, 0):
            raise Resting
        own = sum(other.client == ticket.client for other in self._tickets) if ticket.client else 0
        if own >= self.length - self.jobs:
            raise Refusal("unavailable", _BUSY)

    @property
    def jobs(self) -> int:
        return len(self._tickets)

    def ahead_of(self, ticket: Ticket) -> int:
        return self._lock.ahead_of(ticket.client, ticket)

    async def run(self, work: Callable[..., T], *args: Any, ticket: Ticket) -> T:
        self.check(ticket)
        self._tickets.add(ticket)
        try:
            async with self._lock.turn(ticket.client, ticket):
                return await self._try(work, args, ticket.subject)
        finally:
            self._tickets.remove(ticket)

    async def _try(self, work: Callable[..., T], args: tuple[Any, ...], subject: Hashable) -> T:
        started = time.monotonic()
        metrics().solver_jobs.labels(work.__name__).inc()
        try:
            for _ in range(TRIES):
                with suppress(Failed):
                    result = await self.helper.run(work, args)
                    self.is_recovering = False
                    return result
                self.is_recovering = True
            raise Resting
        except Exception:
            now = time.monotonic()
            rest = max(SHORTEST_REST_SECONDS, REST_PER_WORK * (now - started))
            resting = {each: until for each, until in self._rests_until.items() if now < until}
            self._rests_until = resting | {subject: now + rest}
            raise


def _queue(name: str, purpose: str) -> Callable[[], Queue]:
    return runtime.per_process(
        lambda: Queue(settings.SOLVER_QUEUES[name], purpose),
        close=lambda queue: queue.helper.close(),
    )


# Apart, so that nothing holds up the computer's moves or the meter, and no review a hint.
for_play = _queue("play", "play")
for_heavy_clients = _queue("play", "clients with many matches")  # see `fair_share`
for_reviews = _queue("reviews", "reviews")
for_coach = _queue("coach", "hints")
QUEUES = {"play": for_play, "heavy": for_heavy_clients, "reviews": for_reviews, "coach": for_coach}


async def ask_coach(client: str, work: Callable[..., T], *args: Any) -> T:
    """For work that is new each time, and that a request waits for."""
    return await for_coach().run(work, *args, ticket=Ticket(client=client))


def clues_of(round: Round) -> Clues:
    """What the breaker knows of a round. It is all that the solver is given of an open one."""
    return tuple((row.pegs, row.keys) for row in round.rows if row.keys)
