"""SQLite's write-ahead log still holds what was removed, until it is emptied."""

import threading

from django.db import connection

_in_log = threading.Event()


def left() -> None:
    """Something private has just been removed."""
    _in_log.set()


def scrub() -> None:
    """No move should wait for a backup to end, so while one is reading this stays owed."""
    if connection.vendor == "sqlite" and _in_log.is_set():
        with connection.cursor() as cursor:
            [patience] = cursor.execute("PRAGMA busy_timeout").fetchone()
            cursor.execute("PRAGMA busy_timeout = 0")
            busy, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            cursor.execute(f"PRAGMA busy_timeout = {int(patience)}")
        if not busy:
            _in_log.clear()
