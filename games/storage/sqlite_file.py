"""Noticing that the SQLite file was deleted or replaced under a running server.

SQLite doesn't: an open connection goes on committing to the file that is gone, and a new one
would mix the old file's log into the new file.
"""

import os
import sqlite3
import threading
from pathlib import Path

from games import runtime

HEADER_BYTES = 20  # they end with the journal mode, in which a backup differs from a live file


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


_pins = runtime.owned(dict[Path, _Pin])


def pin(path: Path) -> None:
    """From now on, no other file may be opened under this name."""
    _pins()[path] = _Pin(path)


def is_replaced(path: Path) -> bool:
    return path in _pins() and _pins()[path].is_broken()


def require_same(path: Path) -> None:
    if is_replaced(path):
        raise sqlite3.OperationalError(
            f"{path} was deleted or replaced while the server ran. "
            "Stop the server, and restore a backup into an empty data folder."
        )
