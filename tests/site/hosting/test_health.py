"""/healthz says 200 only while play works."""

import asyncio
import shutil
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
from tests.client import MISS, get, guessing, http
from tests.damage import old_database, spoil_page

in_process = pytest.mark.django_db(transaction=True)


def status(server):
    reply = http.get(f"{server.url}/healthz")
    assert reply.text.startswith(("ok", '{"code": "unavailable"'))  # what the page's probe knows
    return reply.status_code


@in_process
def test_those_who_ask_together_share_one_write_that_leaves_nothing(own_runtime, monkeypatch):
    writes, write = [], integrity.prove_write
    monkeypatch.setattr(soundness, "prove_write", lambda: writes.append(write()))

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


def test_a_server_whose_files_are_spoilt_while_it_runs(own_server):
    server = own_server(DATABASE_URL="", REDIS_URL="")
    path = server.data_dir / "mastermind.sqlite3"

    script = http.get(server.url).text.partition('<script type="module" src="')[2].partition('"')[0]
    before = http.get(server.url + script)
    shutil.rmtree(server.data_dir / "static")
    assert http.get(server.url + script).text == before.text != ""
    unhashed = f"{server.url}/static/js/boot.js"
    unchanged = http.get(unhashed, headers={"If-None-Match": http.get(unhashed).headers["ETag"]})
    assert unchanged.status_code == 304

    _, breaker = guessing(server)
    assert status(server) == 200
    old_database(server.data_dir / "restored").replace(path)
    restored = path.read_bytes()
    assert status(server) == 503
    assert breaker.refusal("guess", round=1, row=1, pegs=MISS) == "unavailable"
    server.stop()
    assert "deleted or replaced while the server ran" in server.log
    with closing(sqlite3.connect(path)) as database:  # the old file's log must not reach it
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert path.read_bytes() == restored

    server.start()
    assert http.get(server.url + script).text == before.text
    [(match_id,)] = server.sql("SELECT id FROM games_match WHERE phase = 'over' LIMIT 1")
    spoil_page(path)
    assert status(server) == 200
    assert get(server, match_id).status_code == 503
    assert status(server) == 503
