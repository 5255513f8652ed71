"""The solver's bounded queues. It works in other processes, so that no move waits on its maths."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.conf import settings

from games import runtime
from games.computer.helper import Failed, Helper, Overdue
from games.computer.turns import Turns
from scoring.refusal import N_, Refusal
from scoring.round import Round
from solver.space import Clues

T = TypeVar("T")

TRIES = 2  # in a job's first turn, since a helper's failure is seldom its job's fault
FIRST_REST_SECONDS = 2  # after those. It doubles with each further failure
LONGEST_REST_SECONDS = 60
MOST_PATIENCE = 64  # times the usual deadline
FAILED_JOBS_REMEMBERED = 1000

_BUSY = N_("The computer is busy. Try again shortly.")


def busy() -> Refusal:
    return Refusal("unavailable", _BUSY)


class Setback(Refusal):
    """The job keeps failing, and must rest before it is tried again."""

    def __init__(self) -> None:
        super().__init__("unavailable", _BUSY)


@dataclass(frozen=True, eq=False)
class Ticket:
    """`subject` is the same whenever the same work is asked for. `client` is who asks, if known."""

    subject: Hashable = field(default_factory=object)
    client: str = ""


@dataclass
class _Record:
    """How the work on one subject has failed so far."""

    failures: int = 0
    overruns: int = 0
    rests_until: float = 0

    @property
    def patience(self) -> int:
        return min(1 << max(0, self.overruns - TRIES + 1), MOST_PATIENCE)

    def add(self, error: Exception) -> None:
        self.failures += 1
        self.overruns += isinstance(error, Overdue)
        if self.failures >= TRIES or not isinstance(error, Failed):
            rest = FIRST_REST_SECONDS * 2 ** max(0, self.failures - TRIES)
            self.rests_until = time.monotonic() + min(rest, LONGEST_REST_SECONDS)


class _Lane:
    def __init__(self, purpose: str) -> None:
        self.helper, self.turns = Helper(purpose), Turns()
        self.recovering = False  # no job has ended well since its helper failed


class _State:
    def __init__(self, purpose: str) -> None:
        self.tickets: set[Ticket] = set()
        self.records: dict[Hashable, _Record] = {}
        # A job that keeps missing its deadline gets ever longer ones, since the machine may only
        # be busy. It has them in the slow lane, where it holds up no ordinary job.
        self.usual, self.slow = _Lane(purpose), _Lane(f"slow {purpose}")

    def close(self) -> None:
        self.usual.helper.close()
        self.slow.helper.close()


class Queue:
    """At most so many jobs, for a helper process of its own."""

    def __init__(self, length: int, purpose: str = "jobs") -> None:
        self.length = length
        self._state = runtime.owned(lambda: _State(purpose), close=_State.close)

    @property
    def waiting(self) -> int:
        return len(self._state().tickets)

    def check(self, ticket: Ticket) -> None:
        """Raise the refusal that `run` would give at once. A client may fill half of the room that
        the others leave."""
        state = self._state()
        if time.monotonic() < state.records.get(ticket.subject, _Record()).rests_until:
            raise Setback
        own = sum(other.client == ticket.client for other in state.tickets) if ticket.client else 0
        if own >= self.length - self.waiting:
            raise busy()

    def ahead_of(self, ticket: Ticket) -> int:
        return self._lane_of(ticket).turns.ahead_of(ticket.client, ticket)

    def is_recovering(self, ticket: Ticket) -> bool:
        return self._lane_of(ticket).recovering

    def _lane_of(self, ticket: Ticket) -> _Lane:
        state = self._state()
        overruns = state.records.get(ticket.subject, _Record()).overruns
        return state.slow if overruns >= TRIES else state.usual

    async def run(self, work: Callable[..., T], *args: Any, ticket: Ticket | None = None) -> T:
        ticket = ticket or Ticket()
        self.check(ticket)
        state, lane = self._state(), self._lane_of(ticket)
        state.tickets.add(ticket)
        try:
            async with lane.turns.turn(ticket.client, ticket):
                return await _try(state, lane, ticket.subject, work, args)
        finally:
            state.tickets.remove(ticket)

    def close(self) -> None:
        self._state().close()


async def _try(
    state: _State, lane: _Lane, subject: Hashable, work: Callable[..., T], args: tuple[Any, ...]
) -> T:
    record = state.records.get(subject, _Record())
    while True:
        try:
            result = await lane.helper.run(work, args, record.patience)
        except Exception as error:
            record.add(error)
            state.records[subject] = record
            if len(state.records) > FAILED_JOBS_REMEMBERED:
                del state.records[next(iter(state.records))]
            if not isinstance(error, Failed):
                raise
            lane.recovering = True
            if record.failures >= TRIES:
                raise Setback from None
        else:
            lane.recovering = False
            state.records.pop(subject, None)
            return result
        finally:
            if lane is state.slow:
                lane.helper.close()  # it is seldom needed, so it gives its memory back


# Apart, so that nothing holds up the computer's moves or the meter, and no review a hint.
for_play = Queue(settings.SOLVER_QUEUES["play"], "play")
for_crowds = Queue(settings.SOLVER_QUEUES["play"], "clients with many matches")  # see `shares`
for_reviews = Queue(settings.SOLVER_QUEUES["reviews"], "reviews")
for_coach = Queue(settings.SOLVER_QUEUES["coach"], "hints")


def clues_of(round: Round) -> Clues:
    """What the breaker knows of a round. It is all that the solver is given of an open one."""
    return tuple((row.pegs, row.keys) for row in round.rows if row.keys)
