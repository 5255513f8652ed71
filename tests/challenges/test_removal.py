"""Forgetting and backing up. `prune` needs a calendar, and is tested with that."""

from tests.challenges.client import Challenge, day, in_rows
from tests.client import CODE, MISS, Socket
from tests.server import mastermind
from tests.visitor import Visitor


def test_forget_me_takes_an_authors_and_a_players_name_and_leaves_the_results(own_server):
    server = own_server()
    laptop = Visitor(server)
    own, theirs = Challenge.made_by(laptop, "Zdislava"), Challenge.made(server, "Bo")
    own.attempt("Cy", [CODE])
    theirs.attempt_by(laptop, in_rows(2), name="Zdislava")
    phone = Visitor(server).merge(laptop.player_link())
    feeds = own.watch(), theirs.watch()
    assert "Your name in 1 match Your name on 1 challenge" in phone.reads("/forget/", sure=1)
    assert feeds[0].until(lambda view: view["name"] == "")["results"][0]["name"] == "Cy"
    feeds[1].until(lambda view: (view["results"][0]["name"], view["name"]) == ("", "Bo"))
    assert "Can you break this code?" in Visitor(server).reads(own.path)
    assert phone.post(f"{own.path}close").is_success
    assert theirs.do("forget")["name"] == ""
    files = server.data_dir.glob("mastermind.sqlite3*")
    assert not any(b"Zdislava" in file.read_bytes() for file in files)


def test_a_backup_has_the_challenges_and_the_days_code(own_server, tmp_path):
    on_sqlite = {"DATABASE_URL": "", "REDIS_URL": ""}
    server = own_server(**on_sqlite)
    challenge, daily = Challenge.made(server), Challenge(server, day())
    code = daily.code
    busy = challenge.attempt(guesses=[MISS])
    (tmp_path / "restored").mkdir()
    mastermind("backup", tmp_path / "restored/mastermind.sqlite3", "--data-dir", server.data_dir)
    restored = own_server(data="restored", **on_sqlite)
    Socket(restored, busy.id, busy.token).do("guess", round=1, row=2, pegs=CODE)
    assert Challenge(restored, challenge.id, challenge.token).do("close")["results"][0]["rows"] == 2
    assert Challenge(restored, daily.id).code == code
