import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from games.storage.database import is_damage
from mastermind_site.database import backups, failures, integrity
from mastermind_site.hosting import atomic_files
from mastermind_site.hosting.management.base import OnExistingDatabase


class Command(OnExistingDatabase):
    help = (
        "Copy the SQLite database to FILE. The copy is consistent even while people play. "
        "It replaces only an earlier copy of the same database."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This copies SQLite only. Back PostgreSQL up with pg_dump.")
        live, target = integrity.sqlite_path(), file.resolve()
        if target.parent == live.parent and target.name.startswith((live.name, "secret_key")):
            raise CommandError(f"{file} belongs to the live server. Pick another name.")
        try:
            with atomic_files.temporary_folder(target.parent) as room:
                with closing(sqlite3.connect(live)) as source:
                    backups.make(source, draft := room / "backup")
                if objection := _objection(target, draft):  # last, as it may be another run's
                    raise CommandError(f"{file} {objection}")
                atomic_files.publish(draft, target)
        except (OSError, sqlite3.Error) as error:
            if is_damage(error):
                raise CommandError(failures.explain(error)) from None
            raise CommandError(
                f"Can't write {file}: {getattr(error, 'strerror', error)}. "
                "Pick a folder that exists, has room and can be written to."
            ) from None
        self.stdout.write(f"Saved {target}")


def _objection(target: Path, draft: Path) -> str:
    """Why the draft must not take the target's place, if so."""
    # SQLite would play such a log into the copy, and so corrupt it.
    if any(Path(f"{target}-{log}").exists() for log in ("wal", "journal")):
        return "is open as a database, or was. Pick another name."
    if target.is_dir():
        return "is a folder. Name a file in it."
    if not target.exists() or (target.is_file() and not target.stat().st_size):
        return ""
    old, new = backups.contents_of(target), backups.contents_of(draft)
    if not old:
        return "exists, and is no backup, or a damaged one. Pick another name, or remove it."
    cure = (
        "Check --data-dir. If that folder has lost its matches, run `mastermind restore` with this"
        " copy. Otherwise pick another name."
    )
    if not new or old.born != new.born:
        return (
            f"is a copy of another database: {settings.DATA_DIR} is another installation's, or was"
            f" started afresh. {cure}"
        )
    if old.has_matches and not new.has_matches:
        return f"holds matches, and {settings.DATA_DIR} has none. {cure}"
    return ""
