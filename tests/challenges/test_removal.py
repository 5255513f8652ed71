"""Forgetting and backing up. `prune` needs a calendar, and is tested with that."""

import sqlite3
from contextlib import closing
from io import StringIO
from pathlib import Path

from django.core.management import call_command
from django.db import connection

from challenges import feeds
from tests.challenges.client import Challenge, day, in_rows
from tests.challenges.jobs import run_job
from tests.client import CODE, MISS, Socket
from tests.visitor import Visitor

NAME = "Zbyslava"  # no other test's, since they share the database's file


def is_in_sqlites_files(name):
    live = Path(connection.settings_dict["NAME"])
    return any(name.encode() in file.read_bytes() for file in live.parent.glob(f"{live.name}*"))


def test_forget_me_takes_an_authors_and_a_players_name_and_leaves_the_results(site):
    laptop = Visitor(site)
    own, theirs = Challenge.made_by(laptop, NAME), Challenge.made(site, "Bo")
    own.attempt("Cy", [CODE])
    theirs.attempt_by(laptop, in_rows(2), name=NAME)
    phone = Visitor(site).merge(laptop.player_link())
    pages = own.watch(), theirs.watch()
    assert [page.until(bool)["name"] for page in pages] == [NAME, "Bo"]
    assert is_in_sqlites_files(NAME) == (connection.vendor == "sqlite")
    assert "Your name in 1 match Your name on 1 challenge" in phone.reads("/forget/", sure=1)
    run_job(site, feeds.sweep)
    assert pages[0].until(lambda view: view["name"] == "")["results"][0]["name"] == "Cy"
    pages[1].until(lambda view: (view["results"][0]["name"], view["name"]) == ("", "Bo"))
    assert "Can you break this code?" in Visitor(site).reads(own.path)
    assert phone.post(f"{own.path}close").is_success
    assert theirs.do("forget")["name"] == ""
    assert not is_in_sqlites_files(NAME)


def test_a_backup_has_the_challenges_and_the_days_code(site, tmp_path):
    challenge, daily = Challenge.made(site), Challenge(site, day())
    code = daily.code
    busy = challenge.attempt(guesses=[MISS])
    call_command("backup", tmp_path / "copy", stdout=StringIO())
    site.restart()
    call_command("flush", interactive=False)
    assert challenge.view()["code"] == "not_found"
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        copy.backup(connection.connection)
    Socket(site, busy.id, busy.token).do("guess", round=1, row=2, pegs=CODE)
    assert challenge.do("close")["results"][0]["rows"] == 2
    assert daily.code == code
