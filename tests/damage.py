"""SQLite files with something wrong, and what a command says of them."""

import sqlite3
from contextlib import closing

from tests.server import ROOT


def old_database(folder, dump="version-1.sql"):
    """A data folder with the matches of an earlier version. Returns the database's path."""
    folder.mkdir(exist_ok=True)
    path = folder / "mastermind.sqlite3"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA synchronous=OFF")
        database.executescript((ROOT / "tests/data" / dump).read_text("utf-8"))
    return path


def _overwrite(path, offset, content):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(content)


def _first_page(path, name):
    """Where it starts, and its size."""
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        [size] = database.execute("PRAGMA page_size").fetchone()
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        return (database.execute(query, [name]).fetchone()[0] - 1) * size, size


def spoil_header(path):
    _overwrite(path, 0, b"\xff" * 100)


def spoil_page(path, table="games_guess"):
    start, size = _first_page(path, table)
    _overwrite(path, start, b"\xff" * size)


def spoil_index_entry(path):
    """Every page stays well-formed, but an index no longer agrees with its table."""
    start, size = _first_page(path, "credentials_by_match")
    _overwrite(path, start + size - 2, b"!")


def only_line(run):
    """What a refused command said."""
    assert (run.returncode, run.stdout) == (1, ""), run.stderr
    assert run.stderr.count("\n") == 1, run.stderr
    return run.stderr
