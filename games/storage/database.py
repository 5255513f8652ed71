"""Running database work on threads, so that the event loop never waits for it."""

import asyncio
import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import Error, connection, transaction

from games import runtime
from scoring.refusal import N_, Refusal

P = ParamSpec("P")
T = TypeVar("T")

PATIENCE_SECONDS = 8  # a frozen database gives no error of its own
COMMIT_SECONDS = 1
SQLITE_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
POSTGRESQL_DAMAGE = ("XX001", "XX002")  # in a table; in an index

logger = logging.getLogger(__name__)
_job = threading.local()


class _Threads(ThreadPoolExecutor):
    timed_out_at = 0.0  # when the database last failed only after a long wait


_threads = runtime.owned(
    lambda: _Threads(settings.DATABASE_THREADS, thread_name_prefix="database"),
    close=lambda threads: threads.shutdown(wait=False),  # one may be stuck on a frozen database
)
_damage = runtime.owned(threading.Event)


def unavailable() -> Refusal:
    return Refusal("unavailable", N_("The server can’t reach its records. Try again shortly."))


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Like `database_sync_to_async`, but SQLite stays open, and a failure is a refusal."""

    asked_at, threads = time.monotonic(), _threads()

    def run() -> T:
        if threads.timed_out_at > asked_at:  # each queued job would wait just as long, and fail
            raise unavailable()
        _job.commit_by = asked_at + PATIENCE_SECONDS - COMMIT_SECONDS
        started_at = time.monotonic()
        try:
            return work(*args, **kwargs)
        except Error as error:
            report(error)
            if time.monotonic() - started_at > 1:
                threads.timed_out_at = time.monotonic()
            connection.close()
            raise unavailable() from None
        finally:
            if connection.vendor != "sqlite":
                connection.close()  # back to the pool

    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await asyncio.get_running_loop().run_in_executor(threads, run)
    except TimeoutError:
        logger.warning("The database gave no answer in %s seconds", PATIENCE_SECONDS)
        raise unavailable() from None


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
            if time.monotonic() > _job.commit_by:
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
