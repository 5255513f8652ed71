"""Making a copy of the SQLite database, and finding out what a copy holds."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from mastermind_site.database import integrity, sqlite_file


class Contents(NamedTuple):
    # When its first migration ran, to the microsecond. That tells one installation's database
    # from every other, in copies of any version, and also after a restore.
    born: str
    migrations: set[tuple[str, str]]
    has_matches: bool


def read_only(path: Path) -> closing[sqlite3.Connection]:
    """With its log, if it has one of its own. Otherwise SQLite isn't let make one, or use one."""
    how = "mode=ro" if sqlite_file.has_own_log(path) else "mode=ro&immutable=1"
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?{how}", uri=True))


def contents_of(path: Path) -> Contents | None:
    """None if it is no database of this site, or too damaged to tell."""
    if not path.is_file():
        return None
    path.open("rb").close()  # a file that may not be read gives its own error
    try:
        with read_only(path) as copy:
            query = "SELECT applied, app, name FROM django_migrations ORDER BY id"
            applied = copy.execute(query).fetchall()
            match = copy.execute("SELECT id FROM games_match LIMIT 1").fetchone()
    except sqlite3.DatabaseError:
        return None
    migrations = {(app, name) for _, app, name in applied}
    return Contents(applied[0][0], migrations, bool(match)) if applied else None


def make(source: sqlite3.Connection, draft: Path) -> None:
    """Raises `BadDatabase`, or SQLite's own error, unless the copy is whole."""
    draft.touch(0o600)  # it holds live codes
    with closing(sqlite3.connect(draft)) as copy:
        copy.executescript("PRAGMA synchronous=FULL; PRAGMA fullfsync=ON")  # flushes the copy
        source.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no log beside it
    with closing(sqlite3.connect(draft)) as copy:  # anew, so that it reads the file itself
        integrity.require_whole(copy)
