"""Group commit: changes that arrive while the disk is busy share the next transaction.

A change never waits for others to arrive. Under load, the trip to the database thread and the
flush to disk, which are most of a move's cost, are paid once for many.
"""

import asyncio
import logging
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from django.db import Error, InterfaceError, OperationalError

from games import runtime
from games.storage.database import (
    LOCK_NOT_AVAILABLE,
    codes_of,
    describe,
    in_database,
    is_damage,
    report,
    timely_transaction,
    unavailable,
)
from scoring.refusal import Refusal

T = TypeVar("T")

MOST_AT_ONCE = 50
# Turns of the event loop in which a group's views go out, before the next group starts. Side by
# side, the two threads would pass the GIL to and fro at every system call, for 15% more CPU.
TURNS_TO_SEND = 3

logger = logging.getLogger(__name__)


class _Change(NamedTuple):
    match_id: str
    work: Callable[[], Any]
    outcome: asyncio.Future[Any]


class RefusedAfterWriting(Exception):
    """Work raises this in place of a `Refusal` if it has written, so that it is rolled back."""

    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


class _Queue:
    def __init__(self) -> None:
        self.waiting: list[_Change] = []
        self.committing: asyncio.Task[None] | None = None


_queue = runtime.per_process(_Queue)


async def committed(match_id: str, work: Callable[[], T]) -> T:
    """Do the work and return once it is durable. It runs again if another in its group fails."""
    queue, outcome = _queue(), asyncio.Future[T]()
    queue.waiting.append(_Change(match_id, work, outcome))
    if queue.committing is None or queue.committing.done():
        queue.committing = runtime.spawn(_commit_all(queue.waiting))
    return await outcome


async def _commit_all(waiting: list[_Change]) -> None:
    singly = 0  # changes of a failed group that are yet to be tried alone
    while waiting:
        size, singly = (1, singly - 1) if singly else (MOST_AT_ONCE, 0)
        # Every process locks matches in the same order, so that none can deadlock another.
        group = sorted(waiting[:size], key=lambda change: change.match_id)
        del waiting[:size]
        try:
            results = await in_database(_commit, group)
        except Refusal as refusal:  # the database is failing, so those still waiting fail too
            group, singly = group + waiting, 0
            waiting.clear()
            results = [refusal] * len(group)
        if results is None:
            waiting[:0], singly = group, len(group)
        else:
            _answer(group, results)
            for _ in range(TURNS_TO_SEND if len(group) > 1 else 0):
                await asyncio.sleep(0)


def _answer(group: list[_Change], results: list[object]) -> None:
    for (_, _, outcome), result in zip(group, results, strict=True):
        if outcome.cancelled():
            continue
        if isinstance(result, Exception):
            outcome.set_exception(result)
        else:
            outcome.set_result(result)


def _commit(group: list[_Change]) -> list[object] | None:
    """Each change's result or error. None if one spoilt the group, so each must be tried alone."""
    try:
        with timely_transaction():
            results = [_attempt(change.work) for change in group]
    except Exception as fault:
        _, state = codes_of(fault)
        if isinstance(fault, InterfaceError | OperationalError) and state != LOCK_NOT_AVAILABLE:
            raise
        if len(group) > 1:
            return None
        if isinstance(fault, Error) and is_damage(fault):
            report(fault)
            return [unavailable()]
        if isinstance(fault, Error):  # its text may quote a code
            logger.error("Match %s: not saved. %s", group[0].match_id, describe(fault))
            return [unavailable()]
        return [fault.refusal if isinstance(fault, RefusedAfterWriting) else fault]
    return results


def _attempt(work: Callable[[], object]) -> object:
    try:
        return work()
    except Refusal as refusal:
        return refusal
