"""Making removed names and messages leave SQLite's files.

`secure_delete` zeroes a row where it stands. But the write-ahead log keeps its older pages, and a
page that was once split keeps copies of the rows that left it. So the log is emptied at once, and a
job then writes the tables that hold users' text anew. PostgreSQL keeps old rows until it vacuums.
"""

import asyncio
import time
from pathlib import Path

from django.db import connection, transaction
from django.db.models import Model

from games import models
from games.storage.database import in_database

POLL_SECONDS = 1
PAUSE_PER_WORK = 300  # moves wait for a rewrite, so it gets only this small share of the time
READER_PAUSES = (0.01, 0.03, 0.1, 0.3)  # in seconds; the job outwaits a backup

_tables: list[type[Model]] = [models.Seat, models.Message, models.Nickname]


def add_table(model: type[Model]) -> None:
    """For an app that stores names of its own."""
    if model not in _tables:
        _tables.append(model)


def _marker() -> Path:
    """A file, so that the work outlasts a restart."""
    return Path(f"{connection.settings_dict['NAME']}-erasing")


def note() -> None:
    """Call this where something private is removed."""
    if connection.vendor == "sqlite":
        _marker().touch()


def _is_noted() -> bool:
    return connection.vendor == "sqlite" and _marker().exists()


async def empty_log() -> None:
    for pause in READER_PAUSES if _is_noted() else ():
        if await in_database(_checkpoint):
            return
        await asyncio.sleep(pause)


async def finish() -> None:
    """A job."""
    if _is_noted():
        await asyncio.sleep(PAUSE_PER_WORK * await in_database(rewrite))


def finish_now() -> None:
    """For a command, since no server may be running."""
    if _is_noted():
        rewrite()


def rewrite() -> float:
    """Returns the processor time that it took."""
    if not _checkpoint():  # the log would only grow
        return 0
    started, done = time.thread_time(), False
    _marker().unlink(missing_ok=True)  # first, so that a removal meanwhile is noted again
    try:
        # With no foreign keys to check, SQLite frees and zeroes a table's pages whole.
        with connection.constraint_checks_disabled(), transaction.atomic():
            for model in _tables:
                _copy_back(connection.ops.quote_name(model._meta.db_table))
        done = _checkpoint()
    finally:
        if not done:
            note()
    return time.thread_time() - started


def _copy_back(table: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE TEMP TABLE kept AS SELECT * FROM {table}")
        cursor.execute(f"DELETE FROM {table}")
        cursor.execute(f"INSERT INTO {table} SELECT * FROM kept")
        cursor.execute("DROP TABLE kept")


def _checkpoint() -> bool:
    """Waiting for a reader would block every move, so it gives up at once."""
    with connection.cursor() as cursor:
        [patience] = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute("PRAGMA busy_timeout = 0")
        busy, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {int(patience)}")
    return not busy
