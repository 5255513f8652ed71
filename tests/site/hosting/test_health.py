"""/healthz says 200 only while play works."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from games import models
from games.storage.database import in_database
from mastermind_site.database import integrity, sqlite_file
from mastermind_site.environment import SqliteConnection
from mastermind_site.hosting import health
from scoring.refusal import Refusal
from tests.damage import old_database

in_process = pytest.mark.django_db(transaction=True)


@in_process
def test_those_who_ask_together_share_one_write_that_leaves_nothing(own_runtime, monkeypatch):
    writes, write = [], integrity.prove_write
    monkeypatch.setattr(integrity, "prove_write", lambda: writes.append(write()))

    async def story():
        askers = [asyncio.create_task(health.check()) for _ in range(50)]
        await asyncio.sleep(0)
        askers.pop(0).cancel()  # the first hangs up
        await asyncio.gather(*askers)
        assert len(writes) == 1
        await health.check()
        assert len(writes) == 2

    asyncio.run(story())
    assert not models.Match.objects.exists()


@in_process
def test_a_database_that_only_reads_fails(own_runtime):
    async def story():
        await in_database(lambda: connection.cursor().execute("PRAGMA query_only=ON"))
        with pytest.raises(Refusal):
            await health.check()

    asyncio.run(story())


@in_process
def test_it_fails_while_a_newer_version_has_the_database(own_runtime, caplog):
    recorder = MigrationRecorder(connection)
    recorder.record_applied("games", "9999_later")
    try:
        for _ in range(2):
            with pytest.raises(Refusal):
                asyncio.run(health.check())
    finally:
        recorder.record_unapplied("games", "9999_later")
    assert caplog.text.count("A newer version") == 1
    asyncio.run(health.check())


@pytest.mark.parametrize("how", ["deleted", "copied over"])
def test_a_pinned_file_is_opened_only_until_it_is_replaced(own_runtime, tmp_path, how):
    path = old_database(tmp_path)
    backup = path.read_bytes()
    with closing(SqliteConnection(path, isolation_level=None)) as live:
        live.execute("PRAGMA journal_mode=WAL")
        sqlite_file.pin(path)
        live.executescript("DELETE FROM games_guess; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
        SqliteConnection(path).close()
        path.unlink() if how == "deleted" else path.write_bytes(backup)
        with pytest.raises(sqlite3.OperationalError, match="deleted or replaced"):
            SqliteConnection(path)
