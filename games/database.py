"""The hop from the event loop to the database."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import Error, connection, transaction

from scoring.refusal import N_, Refusal

P = ParamSpec("P")
T = TypeVar("T")

PATIENCE_SECONDS = 8  # a frozen database gives no error of its own
COMMIT_SECONDS = 1

logger = logging.getLogger(__name__)
_threads = ThreadPoolExecutor(settings.DATABASE_THREADS, thread_name_prefix="database")
_timed_out_at = 0.0
_job = threading.local()


def unavailable() -> Refusal:
    return Refusal("unavailable", N_("The server can’t reach its records. Try again shortly."))


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Like `database_sync_to_async`, but SQLite stays open, and a failure is a refusal."""

    asked_at = time.monotonic()

    def run() -> T:
        global _timed_out_at
        if _timed_out_at > asked_at:  # or everyone in the queue would wait out the same timeout
            raise unavailable()
        _job.commit_by = asked_at + PATIENCE_SECONDS - COMMIT_SECONDS
        started_at = time.monotonic()
        try:
            return work(*args, **kwargs)
        except Error as error:
            logger.warning("The database failed: %s", describe(error))
            if time.monotonic() - started_at > 1:
                _timed_out_at = time.monotonic()
            connection.close()
            raise unavailable() from None
        finally:
            if connection.vendor != "sqlite":
                connection.close()  # back to the pool

    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await asyncio.get_running_loop().run_in_executor(_threads, run)
    except TimeoutError:
        logger.warning("The database gave no answer in %s seconds", PATIENCE_SECONDS)
        raise unavailable() from None


@contextmanager
def timely_transaction() -> Iterator[None]:
    """For use inside `in_database`: what has been answered `unavailable` must not commit later."""
    with transaction.atomic():
        yield
        if time.monotonic() > _job.commit_by:
            raise unavailable()


def describe(error: Error) -> str:
    """Only the first line: the rest may quote a row, and so a code."""
    return f"{type(error).__name__}: {str(error).partition(chr(10))[0]}"
