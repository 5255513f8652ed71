"""Group commit: changes that arrive while the disk is busy share the next transaction.

Nothing waits for company, so a lone move is as quick as ever. Under load, the trip to the
database thread and the flush to disk, which are most of a move's cost, are paid once for many.
"""

import asyncio
import logging
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from django.db import Error, InterfaceError, OperationalError

from games import background
from games.database import describe, in_database, timely_transaction, unavailable
from scoring.refusal import Refusal

T = TypeVar("T")

MOST_AT_ONCE = 50
LOCK_NOT_AVAILABLE = "55P03"  # PostgreSQL gave up waiting for one match

logger = logging.getLogger(__name__)


class _Change(NamedTuple):
    match_id: str
    work: Callable[[], Any]
    outcome: asyncio.Future[Any]


_waiting: list[_Change] = []
_committing: asyncio.Task[None] | None = None


async def committed(match_id: str, work: Callable[[], T]) -> T:
    """Do the work and return once it is durable. It may refuse only before it has written."""
    global _committing
    outcome = asyncio.Future[T]()
    _waiting.append(_Change(match_id, work, outcome))
    if _committing is None or _committing.done():
        _committing = background.spawn(_commit_all())
    return await outcome


async def _commit_all() -> None:
    singly = 0  # changes of a failed group that are yet to be tried alone
    while _waiting:
        size, singly = (1, singly - 1) if singly else (MOST_AT_ONCE, 0)
        # Every process locks matches in the same order, so that none can deadlock another.
        group = sorted(_waiting[:size], key=lambda change: change.match_id)
        del _waiting[:size]
        try:
            results = await in_database(_commit, group)
        except Refusal as refusal:
            group, singly = group + _waiting, 0  # they would only wait for the same failure
            _waiting.clear()
            results = [refusal] * len(group)
        if results is None:
            _waiting[:0], singly = group, len(group)
        else:
            _answer(group, results)


def _answer(group: list[_Change], results: list[object]) -> None:
    for (_, _, outcome), result in zip(group, results, strict=True):
        if outcome.cancelled():
            continue
        if isinstance(result, Exception):
            outcome.set_exception(result)
        else:
            outcome.set_result(result)


def _commit(group: list[_Change]) -> list[object] | None:
    """Only a failing database fails the whole group. None means that each must go alone."""
    try:
        with timely_transaction():
            return [_attempt(change.work) for change in group]
    except Exception as fault:
        locked = getattr(fault.__cause__, "sqlstate", None) == LOCK_NOT_AVAILABLE
        if isinstance(fault, InterfaceError | OperationalError) and not locked:
            raise
        if len(group) > 1:
            return None
        if isinstance(fault, Error):  # its text may quote a code
            logger.error("Match %s: not saved. %s", group[0].match_id, describe(fault))
            return [unavailable()]
        return [fault]


def _attempt(work: Callable[[], object]) -> object:
    try:
        return work()
    except Refusal as refusal:
        return refusal
