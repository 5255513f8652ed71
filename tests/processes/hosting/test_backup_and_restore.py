import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

from tests.client import CODE, MISS, Socket, create, get, guessing, play_match, playing
from tests.damage import old_database, only_line
from tests.server import mastermind


def test_after_a_kill_every_match_opens_as_it_was_in_a_copy_taken_during_play(own_server, tmp_path):
    server, copy = own_server(), tmp_path / "copy"
    maker, breaker = guessing(server, rules={"keys": "automatic"})
    finished, invitation = playing(server), create(server)
    play_match(*finished)
    seats = [(each.id, each.token) for each in (maker, breaker, *finished)]
    seats.append((invitation["id"], invitation["token"]))

    def views():
        return [get(server, *seat).json() for seat in seats]

    def command(name):
        return mastermind(name, copy, "--data-dir", server.data_dir)

    before = views()
    with ThreadPoolExecutor(1) as pool:
        backup = pool.submit(command, "backup")
        while not wait([backup], timeout=0.1).done:  # others play meanwhile
            play_match(*playing(server))
    assert backup.result().returncode == 0
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    breaker.do("guess", round=1, row=1, pegs=MISS)
    later = create(server)["id"]
    server.kill()
    assert command("restore").returncode == 0
    server.start()
    assert views() == before
    assert get(server, later).status_code == 404
    Socket(server, breaker.id, breaker.token).do("guess", round=1, row=1, pegs=CODE)
    assert command("backup").returncode == 0  # it is still the same database
    [aside] = server.data_dir.glob("set-aside-*/mastermind.sqlite3")
    with closing(sqlite3.connect(aside)) as database:
        assert (later,) in database.execute("SELECT id FROM games_match").fetchall()


def test_a_running_server_keeps_a_restore_and_a_second_server_out_of_its_folder(server, tmp_path):
    commands = [("restore", old_database(tmp_path)), ("--host=127.0.0.1", "--port=0")]
    with ThreadPoolExecutor(2) as pool:  # together, since each waits for the lock
        runs = [pool.submit(mastermind, *each, "--data-dir", server.data_dir) for each in commands]
    restore, second = (only_line(run.result()) for run in runs)
    assert "Stop it, and try again" in restore
    assert "Another server is using" in second


def test_restore_refuses_while_any_other_program_has_the_database_open(tmp_path):
    copy, live = old_database(tmp_path / "copies"), old_database(tmp_path / "data")
    with closing(sqlite3.connect(live)) as other:
        other.executescript("PRAGMA journal_mode=WAL; UPDATE games_seat SET name = 'Later'")
        assert "Stop it" in only_line(mastermind("restore", copy, "--data-dir", live.parent))
