"""Emptying SQLite's write-ahead log, which keeps copies of names and messages after removal."""

import threading

from django.db import connection

from games import runtime

_holds_removed_text = runtime.owned(threading.Event)


def left() -> None:
    """Note that something private has just been removed, and so is left in the log."""
    _holds_removed_text().set()


def scrub() -> None:
    """Empty the log if it holds such text. While a backup is reading that would block every
    move, so it gives up at once, and the next call tries again."""
    if connection.vendor == "sqlite" and _holds_removed_text().is_set():
        with connection.cursor() as cursor:
            [patience] = cursor.execute("PRAGMA busy_timeout").fetchone()
            cursor.execute("PRAGMA busy_timeout = 0")
            busy, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            cursor.execute(f"PRAGMA busy_timeout = {int(patience)}")
        if not busy:
            _holds_removed_text().clear()
