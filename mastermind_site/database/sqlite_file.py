"""Noticing that the SQLite file was deleted or replaced under a running server, or a killed one.

SQLite doesn't: an open connection goes on committing to the file that is gone, and a new one
would mix the old file's log into the new file.
"""

import os
import sqlite3
import sys
import threading
from pathlib import Path

from games import runtime

HEADER_BYTES = 20  # they end with the journal mode, in which a backup differs from a live file
MAGIC = b"SQLite format 3\0"
AS_BACKUP, AS_LIVE = b"\1\1", b"\2\2"


class _Pin:
    def __init__(self, path: Path) -> None:
        self.path, self.broken, self.reading = path, False, threading.Lock()
        # Never closed: closing any descriptor of a file drops this process's locks on it.
        self.descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
        self.header = self._read_header()

    def _read_header(self) -> bytes:
        with self.reading:
            os.lseek(self.descriptor, 0, os.SEEK_SET)
            return os.read(self.descriptor, HEADER_BYTES)

    def is_broken(self) -> bool:
        try:
            moved = not os.path.samestat(os.fstat(self.descriptor), self.path.stat())
            changed = moved or self._read_header() != self.header
        except OSError as error:
            changed = isinstance(error, FileNotFoundError)  # SQLite reports the others
        if changed:
            self.broken = True
        return self.broken


_pins = runtime.per_process(dict[Path, _Pin])
_opened: set[Path] = set()  # by this process, which outlives a runtime
_opening = threading.Lock()


class WrongFile(sqlite3.OperationalError):
    """Its text names the cause and the cure."""


def pin(path: Path) -> None:
    """From now on, no other file may be opened under this name."""
    _pins()[path] = _Pin(path)


def is_replaced(path: Path) -> bool:
    return path in _pins() and _pins()[path].is_broken()


def require_same(path: Path) -> None:
    if is_replaced(path):
        raise WrongFile(
            f"{path} was deleted or replaced while the server ran. "
            "Stop the server, and run `mastermind restore FILE` with a backup."
        )
    with _opening:  # only the first time, since reading the file would drop this process's locks
        if path not in _opened and _mode_beside_log(path) == AS_BACKUP:
            raise WrongFile(
                f"{path} is a backup, but the log of the database that it replaced is still "
                f"beside it. Run `mastermind restore {path}`, which sets that log aside."
            )
        _opened.add(path)


def log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def has_own_log(path: Path) -> bool:
    """Whether some of its commits may be in a log. It must not be open in this process."""
    return _mode_beside_log(path.resolve()) == AS_LIVE


def _mode_beside_log(path: Path) -> bytes | None:
    """The file's journal mode, if there is a log beside it. SQLite itself plays any log into any
    file, though it marks a file as live before it writes a log for it."""
    try:
        if not log_of(path).stat().st_size:
            return None
        with path.open("rb") as file:
            header = file.read(HEADER_BYTES)
    except OSError:  # SQLite reports what matters
        return None
    return header[-2:] if header.startswith(MAGIC) else None


def is_open_elsewhere(path: Path) -> bool:
    """A connection to a live file keeps a lock on it. It must not be open in this process."""
    if sys.platform != "win32":  # which won't replace an open file anyway
        import fcntl

        try:
            with path.open("r+b") as file:
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        except FileNotFoundError:
            pass
    return False
