"""Looking into data folders and copies."""

import sqlite3
from contextlib import closing

from django.core.management import call_command
from django.db import connection

from mastermind_site.environment import SqliteConnection


def run(command, file):
    try:
        call_command(command, str(file))
    finally:
        connection.close()  # as when its process ends


def change(path, statements):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(statements)


def names(path):
    with closing(SqliteConnection(path)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return {name for (name,) in database.execute("SELECT name FROM games_seat")}


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".lock"}
