"""A forgotten name is in none of SQLite's files."""

import sqlite3
from contextlib import closing
from random import Random

from django.db import transaction
from django.utils import timezone

from games import models
from games.storage import erasure
from games.storage.database import in_database
from mastermind_site.database import integrity, sqlite_file
from tests.client import guessing
from tests.games.series import stored_series
from tests.visitor import Visitor

COOKIE = "b" * 32


def files_with(text):
    live = integrity.sqlite_path()
    return [
        path for path in live.parent.glob(f"{live.name}*") if text.encode() in path.read_bytes()
    ]


def test_a_name_that_a_reader_held_in_the_log_goes_when_it_has_left(site, monkeypatch):
    monkeypatch.setattr(erasure, "READER_PAUSES", [0])
    ada = Visitor(site)
    ada.start("Zdislava")
    ada.post("/forget/")
    assert not files_with("Zdislava")
    ada.start("Zdislava")
    with closing(sqlite3.connect(integrity.sqlite_path())) as backup:
        backup.executescript("BEGIN; SELECT * FROM games_seat")
        ada.post("/forget/")
        site.run(erasure.finish())
        assert files_with("Zdislava")
    site.run(erasure.finish())
    assert not files_with("Zdislava")


def test_the_copies_that_split_pages_keep_go_too(site):
    site.sql("DELETE FROM sqlite_sequence")  # the ids' sizes decide where pages split
    stored_series(1000, {"blue": COOKIE})
    seats = list(models.Seat.objects.values_list("id", flat=True))
    models.Seat.objects.update(name="Zdislava")
    with transaction.atomic():  # rows that grow in any order split their pages
        for seat in Random(1).sample(seats, len(seats)):
            models.Seat.objects.filter(id=seat).update(seen_at=timezone.now())
    Visitor(site, COOKIE).post("/forget/")
    assert files_with("Zdislava")
    site.run(in_database(erasure.rewrite))
    assert not files_with("Zdislava")
    assert models.Credential.objects.filter(seat__colour="blue").count() == len(seats)


def test_forgetting_again_removes_what_a_backup_kept_in_the_log(site, monkeypatch):
    monkeypatch.setattr(erasure, "READER_PAUSES", [0])
    maker, _ = guessing(site)
    maker.do("chat", text="Quetzalcoatl")
    log = sqlite_file.log_of(integrity.sqlite_path())
    with closing(sqlite3.connect(integrity.sqlite_path())) as backup:
        backup.execute("BEGIN").execute("SELECT * FROM games_match").fetchall()
        maker.do("forget")
        assert b"Quetzalcoatl" in log.read_bytes()
    maker.do("forget")
    assert b"Quetzalcoatl" not in log.read_bytes()
