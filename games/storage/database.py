"""Running database work on threads, so that the event loop never waits for it."""

import asyncio
import logging
import sqlite3
import threading
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import ParamSpec, TypeVar

from asgiref import sync
from django.conf import settings
from django.db import Error, connection, transaction

from games import runtime
from scoring.refusal import N_, Refusal

P = ParamSpec("P")
T = TypeVar("T")

PATIENCE_SECONDS = 8  # a frozen database gives no error of its own
COMMIT_SECONDS = 1
LEAST_PAUSE_SECONDS = 0.03
SQLITE_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
POSTGRESQL_DAMAGE = ("XX001", "XX002")  # in a table; in an index
LOCK_NOT_AVAILABLE = "55P03"

logger = logging.getLogger(__name__)
_here = threading.local()  # on a database thread, `job` is its latest


class _Threads(ThreadPoolExecutor):
    answered_at = 0.0  # when the database last did
    timed_out_at = 0.0  # when it last failed after a long wait, in which it had answered nobody


class _Job:
    """Its time runs once the line before it stands still: a long line is no sign of an outage."""

    def __init__(self, threads: _Threads) -> None:
        self.threads, self.asked_at = threads, time.monotonic()
        self.answered_before: float | None = None  # set when it starts
        self.given_up = False

    def seconds_left(self) -> float:
        moved_at = (
            self.threads.answered_at if self.answered_before is None else self.answered_before
        )
        return max(self.asked_at, moved_at) + PATIENCE_SECONDS - time.monotonic()


class _LockWasTaken(Exception):
    """PostgreSQL gave up waiting for a row, as when a whole class joins at once."""


_threads = runtime.per_process(
    lambda: _Threads(settings.DATABASE_THREADS, thread_name_prefix="database"),
    close=lambda threads: threads.shutdown(wait=False),  # one may be stuck on a frozen database
)
_damage = runtime.per_process(threading.Event)


def unavailable() -> Refusal:
    return Refusal("unavailable", N_("The server can’t reach its records. Try again shortly."))


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Like `database_sync_to_async`, but SQLite stays open, and a failure is a refusal. The
    work runs again if it couldn't get a lock."""
    retry_until = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return await _in_turn(partial(work, *args, **kwargs))
        except _LockWasTaken:  # it goes to the back of the line, so that other work goes on
            if time.monotonic() > retry_until:
                logger.warning("A row of the database stayed locked for %s s", PATIENCE_SECONDS)
                raise unavailable() from None


async def _in_turn(work: Callable[[], T]) -> T:
    job = _Job(_threads())
    outcome = asyncio.get_running_loop().run_in_executor(job.threads, _run, job, work)
    try:
        while not outcome.done():
            if (left := job.seconds_left()) <= 0:
                job.given_up = True
                logger.warning("The database gave no answer in %s seconds", PATIENCE_SECONDS)
                raise unavailable()
            await asyncio.wait([outcome], timeout=left)
        return outcome.result()
    finally:
        outcome.cancel()


def _run(job: _Job, work: Callable[[], T]) -> T:
    threads, started_at, answered = job.threads, time.monotonic(), True
    if threads.timed_out_at > job.asked_at:  # each queued job would wait just as long, and fail
        raise unavailable()
    _here.job, job.answered_before = job, threads.answered_at
    try:
        return work()
    except Error as error:
        if codes_of(error)[1] == LOCK_NOT_AVAILABLE:
            raise _LockWasTaken from None
        answered = False
        report(error)
        if threads.answered_at <= started_at < time.monotonic() - 1:
            threads.timed_out_at = time.monotonic()
        connection.close()
        raise unavailable() from None
    finally:
        if answered:
            threads.answered_at = time.monotonic()
        _give_back()


def async_to_sync(work: Callable[P, Awaitable[T]]) -> Callable[P, T]:
    """Like asgiref's, but a view gives PostgreSQL's connection back while it waits. A process has
    few of them, and the wait may be for the solver."""

    def wait(*args: P.args, **kwargs: P.kwargs) -> T:
        _give_back()
        return sync.async_to_sync(work)(*args, **kwargs)  # noqa: TID251

    return wait


def _give_back() -> None:
    if connection.vendor != "sqlite":
        connection.close()  # to the pool


def on_database_thread() -> bool:
    return hasattr(_here, "job")


@contextmanager
def timely_transaction() -> Iterator[None]:
    """For use inside `in_database`. It raises if and only if it has not committed, and it rolls
    back if its caller may have stopped waiting."""
    committed: list[bool] = []
    try:
        with transaction.atomic():
            transaction.on_commit(lambda: committed.append(True))
            yield
            if connection.needs_rollback:  # `atomic` would roll back and raise nothing
                raise transaction.TransactionManagementError("A database error was swallowed.")
            if _here.job.given_up or _here.job.seconds_left() < COMMIT_SECONDS:
                raise unavailable()
    except Exception:
        if not committed:
            raise
        logger.exception("An on_commit callback failed. The transaction is committed.")


def report(error: Error) -> None:
    """Log a failure that a player is told of as `unavailable`."""
    logger.warning("The database failed: %s", describe(error))
    if is_damage(error):
        _damage().set()


def codes_of(error: Exception) -> tuple[int, str | None]:
    """SQLite's primary code and PostgreSQL's state, whether or not Django has wrapped the error."""
    cause = error.__cause__ if isinstance(error, Error) else error
    return getattr(cause, "sqlite_errorcode", 0) & 0xFF, getattr(cause, "sqlstate", None)


def is_damage(error: Exception) -> bool:
    sqlite_code, state = codes_of(error)
    return sqlite_code in SQLITE_DAMAGE or state in POSTGRESQL_DAMAGE


def damage_seen() -> bool:
    """Whether any query of this process has met a damaged page."""
    return _damage().is_set()


def describe(error: Error) -> str:
    """Only the first line: the rest may quote a row, and so a code."""
    return f"{type(error).__name__}: {str(error).partition(chr(10))[0]}"


@contextmanager
def paced_transaction() -> Iterator[None]:
    """For a command that writes much beside a running server: a transaction, and then a pause as
    long. SQLite queues no writers, so one that waits would never get in between two of these."""
    with transaction.atomic():
        started_at = time.monotonic()
        yield
    time.sleep(max(LEAST_PAUSE_SECONDS, time.monotonic() - started_at))
