import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.client import CODE, Socket, create, get, guessing, lobby, play_match, playing
from tests.damage import old_database, only_line, spoil_header, spoil_index_entry, spoil_page
from tests.server import mastermind


def test_a_backup_taken_during_play_restores(own_server, tmp_path):
    server = own_server()
    maker, breaker = guessing(server)
    (tmp_path / "restored").mkdir()
    copy = tmp_path / "restored/mastermind.sqlite3"
    with ThreadPoolExecutor(1) as pool:
        backup = pool.submit(mastermind, "backup", copy, "--data-dir", server.data_dir)
        while not backup.done():
            play_match(*playing(server))
    assert backup.result().returncode == 0
    assert sqlite3.connect(copy).execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    restored = own_server(data="restored")
    view = Socket(restored, maker.id, breaker.token).do("guess", round=1, row=1, pegs=CODE)
    assert view["rounds"][0]["solved"]
    refused = {"mastermind.sqlite3": "live server", "no/such": "Can't write"}
    for target, cause in (refused | {copy: "is open as a database"}).items():
        run = mastermind("backup", server.data_dir / target, "--data-dir", server.data_dir)
        assert cause in run.stderr


def test_prune_takes_stale_invitations_and_finished_matches_only_when_asked(own_server):
    server = own_server()
    finished = playing(server)
    play_match(*finished)
    rematch = [socket.do("rematch") for socket in finished][-1]["rematch"]
    ids = {
        "stale": create(server)["id"],
        "taken": lobby(server)[0].id,
        "left": lobby(server)[1].do("leave")["id"],
        "finished": finished[0].id,
        "open": rematch,
    }
    server.sql("UPDATE games_match SET changed_at = '2020-01-01 00:00:00'")
    ids["fresh"] = create(server)["id"]

    def left_after(*flags):
        assert mastermind("prune", "--data-dir", server.data_dir, *flags).returncode == 0
        return {name for name, match_id in ids.items() if get(server, match_id).status_code == 200}

    assert left_after() == {"taken", "finished", "open", "fresh"}
    assert left_after("--finished", "365") == {"taken", "open", "fresh"}


def test_a_mistyped_folder_spares_the_last_backup(tmp_path):
    backup = tmp_path / "backup"
    backup.write_text("precious")
    for command in (["prune"], ["backup", backup]):
        run = mastermind("--data-dir", tmp_path / "typo", *command)
        assert (run.returncode, "Check --data-dir" in run.stderr) == (1, True)
    assert backup.read_text() == "precious"


@pytest.mark.parametrize("spoil", [spoil_page, spoil_index_entry, spoil_header])
def test_a_damaged_database_spares_the_last_backup(tmp_path, spoil):
    spoil(old_database(tmp_path / "data"))
    backup = tmp_path / "backup"
    backup.write_text("precious")
    run = mastermind("backup", backup, "--data-dir", tmp_path / "data")
    assert "is damaged. Restore a backup" in only_line(run)
    assert backup.read_text() == "precious"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["backup", "data"]


def test_forgetting_again_removes_what_a_backup_kept_in_the_log(own_server):
    server = own_server(DATABASE_URL="", REDIS_URL="")
    maker, _ = guessing(server)
    maker.do("chat", text="Quetzalcoatl")
    log = server.data_dir / "mastermind.sqlite3-wal"
    with closing(sqlite3.connect(server.data_dir / "mastermind.sqlite3")) as backup:
        backup.execute("BEGIN").execute("SELECT * FROM games_match").fetchall()
        maker.do("forget")
        assert b"Quetzalcoatl" in log.read_bytes()
    maker.do("forget")
    assert b"Quetzalcoatl" not in log.read_bytes()
