"""Checks that the database can carry play. Each raises `BadDatabase` or a database error."""

import secrets
import sqlite3
from functools import cache
from pathlib import Path

from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from games import models
from mastermind_site.database import failures, sqlite_file


class BadDatabase(Exception):
    """Its text names the cause and the cure."""


def prove_write() -> None:
    """Commit a match that is removed in the same transaction, so that nobody ever sees it."""
    with transaction.atomic():
        no_real_id = f"-{secrets.token_hex(5)}"
        models.Match.objects.create(id=no_real_id, phase="lobby", rules={}).delete()


def require_not_newer() -> None:
    _require_known(_applied())


def is_newer(applied: set[tuple[str, str]]) -> bool:
    loader = _migrations()
    known = set(loader.disk_migrations)
    known.update(key for found in loader.disk_migrations.values() for key in found.replaces)
    return any(app in loader.migrated_apps for app, _ in applied - known)


def _require_known(applied: set[tuple[str, str]]) -> None:
    if is_newer(applied):
        raise BadDatabase(
            "A newer version of Mastermind has migrated the database. Run that version, "
            f"or restore a backup from before it with {failures.how_to_restore()}."
        )


def require_this_version() -> None:
    applied = _applied()
    _require_known(applied)
    if not applied.issuperset(_migrations().graph.leaf_nodes()):
        raise BadDatabase("The database isn't prepared for this version. Run `mastermind prepare`.")


@cache
def _migrations() -> MigrationLoader:
    return MigrationLoader(None)


def _applied() -> set[tuple[str, str]]:
    return set(MigrationRecorder(connection).applied_migrations())


def require_whole(database: sqlite3.Connection) -> None:
    """Read every page, and compare each index with its table."""
    database.execute("PRAGMA ignore_check_constraints=ON")  # they would triple the time
    try:
        [verdict] = database.execute("PRAGMA integrity_check(1)").fetchone()
    finally:
        database.execute("PRAGMA ignore_check_constraints=OFF")
    if verdict != "ok":
        raise BadDatabase(failures.with_paths(failures.DAMAGED))


def sqlite_path() -> Path:
    return Path(connection.settings_dict["NAME"])


def is_file_replaced() -> bool:
    return connection.vendor == "sqlite" and sqlite_file.is_replaced(sqlite_path())


def let_go_of_replaced_file() -> None:
    """Close this thread's connection to it. `SqliteConnection` refuses to open another."""
    if is_file_replaced() and connection.connection is not None:
        # Left beside the new file, the old one's log would corrupt it at the next start.
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        connection.close()
