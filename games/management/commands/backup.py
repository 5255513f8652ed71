import sqlite3
import tempfile
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import connection

from games.management.base import OnExistingDatabase


class Command(OnExistingDatabase):
    help = "Copy the SQLite database to FILE. The copy is consistent even while people play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This copies SQLite only. Back PostgreSQL up with pg_dump.")
        live, target = Path(connection.settings_dict["NAME"]), file.resolve()
        if target.parent == live.parent and target.name.startswith((live.name, "secret_key")):
            raise CommandError(f"{file} belongs to the live server. Pick another name.")
        try:
            _copy(live, target)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(
                f"Can't write {file}: {getattr(error, 'strerror', error)}."
            ) from None
        self.stdout.write(f"Saved {target}")


def _copy(live: Path, target: Path) -> None:
    """Write beside the target and rename, so that a failure spares an older backup."""
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, "backup")
        draft.touch(0o600)  # it holds live codes
        with closing(sqlite3.connect(live)) as source, closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no log beside it
        draft.replace(target)
