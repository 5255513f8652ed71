import os
import shutil
import sqlite3
import sys
from argparse import ArgumentParser
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError
from django.db import connection

from games.storage.database import is_damage
from mastermind_site import environment
from mastermind_site.database import backups, integrity, sqlite_file
from mastermind_site.hosting import atomic_files, preparation


class Command(BaseCommand):
    help = (
        "Put the backup FILE in the place of the SQLite database. Stop the server first. "
        "The present database is set aside. Takes --data-dir DIR."
    )
    requires_system_checks = ["storage"]  # not all, since Django's own would connect

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This restores SQLite only. For PostgreSQL, use pg_restore.")
        _require_backup(file)
        live = integrity.sqlite_path()
        with ExitStack() as held:
            _take_folder(held, live)
            room = held.enter_context(atomic_files.temporary_folder(live.parent))
            _copy(file, draft := room / "restored")
            if aside := _set_aside(live, room / "aside"):
                self.stdout.write(f"The present database is set aside in {aside}")
            _give_to_owner(draft)
            _put_in_place(draft, live)
        self.stdout.write(f"Restored {live} from {file}")


def _require_backup(file: Path) -> None:
    try:
        file.stat()
        found = backups.contents_of(file)
    except OSError as error:
        raise CommandError(f"Can't read {file}: {error.strerror}. Check its name.") from None
    if not found:
        raise CommandError(
            f"{file} is no backup, or a damaged one. Pick a file that `mastermind backup` wrote."
        )
    if integrity.is_newer(found.migrations):
        raise CommandError(f"{file} is from a newer version of Mastermind. Upgrade first.")


def _take_folder(held: ExitStack, live: Path) -> None:
    try:
        environment.make_data_dir(live.parent)
    except ImproperlyConfigured as error:
        raise CommandError(error) from None
    # The lock is `serve`'s. Under another ASGI server, only the open database shows.
    if not preparation.lock_data_folder(held) or sqlite_file.is_open_elsewhere(live):
        raise CommandError(
            f"A server or another program is using {live.parent}. Stop it, and try again."
        )
    _give_to_owner(*live.parent.glob(preparation.SERVE_LOCK))


def _copy(file: Path, draft: Path) -> None:
    try:
        with backups.read_only(file) as source:
            backups.make(source, draft)
    except (integrity.BadDatabase, sqlite3.Error) as error:
        if isinstance(error, sqlite3.Error) and not is_damage(error):
            raise
        raise CommandError(f"{file} is damaged. Pick another backup.") from None


def _set_aside(live: Path, draft: Path) -> Path | None:
    """Copied byte for byte, since it may be damaged. It stays in place until it is replaced."""
    parts = [Path(f"{live}{part}") for part in ("", "-wal", "-journal")]
    if not (present := [part for part in parts if part.exists()]):
        return None
    draft.mkdir(0o700)
    for part in present:
        shutil.copyfile(part, draft / part.name)
    _give_to_owner(draft, *draft.iterdir())
    aside = live.with_name(f"set-aside-{datetime.now(UTC):%Y-%m-%d-%H%M%S.%f}")
    atomic_files.publish(draft, aside)
    return aside


def _put_in_place(draft: Path, live: Path) -> None:
    """With its log folded in, the old database is one file, and one rename replaces it. If it is
    too damaged for that, its log goes last: a server won't open the copy with that beside it."""
    if sqlite_file.has_own_log(live):
        with suppress(sqlite3.Error), closing(sqlite3.connect(live)) as old:
            old.executescript("PRAGMA checkpoint_fullfsync=ON; PRAGMA wal_checkpoint(TRUNCATE)")
    for part in ("-journal", "-shm"):
        Path(f"{live}{part}").unlink(missing_ok=True)
    atomic_files.publish(draft, live)
    sqlite_file.log_of(live).unlink(missing_ok=True)


def _give_to_owner(*paths: Path) -> None:
    """Or after `sudo mastermind restore`, a service couldn't open its database."""
    if sys.platform != "win32" and os.geteuid() == 0:
        folder = settings.DATA_DIR.stat()
        for path in paths:
            os.chown(path, folder.st_uid, folder.st_gid, follow_symlinks=False)
