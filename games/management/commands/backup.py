import os
import sqlite3
import sys
import tempfile
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import connection

from games.management.base import OnExistingDatabase
from games.storage import failures, soundness
from games.storage.database import is_damage


class Command(OnExistingDatabase):
    help = "Copy the SQLite database to FILE. The copy is consistent even while people play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This copies SQLite only. Back PostgreSQL up with pg_dump.")
        live, target = soundness.sqlite_path(), file.resolve()
        if target.parent == live.parent and target.name.startswith((live.name, "secret_key")):
            raise CommandError(f"{file} belongs to the live server. Pick another name.")
        try:
            # SQLite would play such a log into the copy, and so corrupt it.
            if any(Path(f"{target}-{log}").exists() for log in ("wal", "journal")):
                raise CommandError(f"{file} is open as a database, or was. Pick another name.")
            _copy(live, target)
        except (OSError, sqlite3.Error) as error:
            if is_damage(error):
                raise CommandError(failures.explain(error)) from None
            raise CommandError(
                f"Can't write {file}: {getattr(error, 'strerror', error)}. "
                "Pick a folder that exists, has room and can be written to."
            ) from None
        self.stdout.write(f"Saved {target}")


def _copy(live: Path, target: Path) -> None:
    """Write beside the target, check and rename, so that a failure spares an older backup."""
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, "backup")
        draft.touch(0o600)  # it holds live codes
        with closing(sqlite3.connect(live)) as source, closing(sqlite3.connect(draft)) as copy:
            copy.executescript("PRAGMA synchronous=FULL; PRAGMA fullfsync=ON")  # flushes the copy
            source.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no log beside it
        with closing(sqlite3.connect(draft)) as copy:  # anew, so that it reads the file itself
            soundness.require_whole(copy)
        draft.replace(target)
    _flush_names(target.parent)


def _flush_names(folder: Path) -> None:
    if sys.platform != "win32":  # which can't open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
