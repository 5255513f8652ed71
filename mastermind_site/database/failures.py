"""What a host is told when the database or the disk fails: the cause and the cure, in one line."""

import errno
import shutil
import sqlite3
from contextlib import suppress

from django.conf import settings
from django.db import Error
from django.db.migrations.exceptions import MigrationSchemaMissing

from games.storage.database import POSTGRESQL_DAMAGE, SQLITE_DAMAGE, codes_of
from mastermind_site.database.sqlite_file import WrongFile

NEARLY_FULL = 1 << 20  # bytes

FREE_SPACE = "Free some space, and try again."
PERMIT = "Let this user write to {folder} and all in it, or pick another folder with --data-dir."
DAMAGED = "The database {file} is damaged. Restore a backup with `mastermind restore FILE`."
READ_ONLY = "The database {file} can't be written to. " + PERMIT
FULL = "The disk that holds {file} is full. " + FREE_SPACE

SQLITE = dict.fromkeys(SQLITE_DAMAGE, DAMAGED) | {
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_PERM: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "The database {file} can't be opened. " + PERMIT,
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: "The disk failed under {file}. Check that it is sound and not full.",
    sqlite3.SQLITE_BUSY: "Another program has locked the database {file}. Close that program.",
}
POSTGRESQL = dict.fromkeys(POSTGRESQL_DAMAGE, "The database is damaged. Restore a backup.") | {
    "25006": "The database is read-only. Point DATABASE_URL at a primary that takes writes.",
    "42501": "The user in DATABASE_URL lacks a privilege. Make it the owner of the database "
    "and its tables.",
    "53100": "The database's disk is full. " + FREE_SPACE,
    "55P03": "Another program has locked a table of the database. End its transaction.",
}
MISSING_TABLES = "The database lacks a table or column. Run `mastermind prepare` to migrate it."


def explain(error: Error | sqlite3.Error | OSError) -> str:
    if isinstance(error, OSError):
        return _of_file(error)
    if isinstance(error, MigrationSchemaMissing) and isinstance(error.__context__, Error):
        error = error.__context__  # why Django couldn't make its own table
    if isinstance(error, WrongFile) or isinstance(error.__cause__, WrongFile):
        return str(error)
    said = str(error).partition("\n")[0].rstrip(".")  # the rest may quote a row, and so a code
    sqlite_code, state = codes_of(error)
    if state in ("42P01", "42703") or str(error).startswith(("no such table", "no such column")):
        return MISSING_TABLES
    if known := SQLITE.get(sqlite_code):
        if known != DAMAGED and _is_disk_full():  # SQLite has several errors for that
            known = FULL
        return with_paths(known)
    if state in POSTGRESQL:
        return POSTGRESQL[state]
    if settings.DATABASE_URL:
        return f"Can't use the database. {said}. Check DATABASE_URL, and that PostgreSQL runs."
    return f"Can't use the database. {said}. Check --data-dir, or run `mastermind restore FILE`."


def how_to_restore() -> str:
    return "pg_restore" if settings.DATABASE_URL else "`mastermind restore FILE`"


def with_paths(message: str) -> str:
    return message.format(file=settings.DATABASES["default"]["NAME"], folder=settings.DATA_DIR)


def _is_disk_full() -> bool:
    with suppress(OSError):
        return shutil.disk_usage(settings.DATA_DIR).free < NEARLY_FULL
    return False


def _of_file(error: OSError) -> str:
    cause = f"Can't use {error.filename or 'a file'}: {error.strerror or error}."
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"{cause} {FREE_SPACE}"
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return f"{cause} {with_paths(PERMIT)}"
    return f"{cause} Put that right, or pick another folder with --data-dir."
