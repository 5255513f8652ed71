"""A backup is never the loss: what `backup` won't replace, and `restore`."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import BaseCommand, CommandError, call_command

from mastermind_site.environment import SqliteConnection
from mastermind_site.hosting import atomic_files
from mastermind_site.hosting.management.commands import backup as backup_command
from tests.client import CODE, MISS, Socket, create, get, guessing, play_match, playing
from tests.damage import old_database, only_line, spoil_header, spoil_index_entry, spoil_page
from tests.server import mastermind
from tests.services import IS_ROOT

OTHER_PROGRAMS = "ALTER TABLE games_match RENAME TO recipes"
# Commits to the log, and ends without folding that into the file.
KILLED_WRITER = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.executescript("PRAGMA journal_mode=WAL; UPDATE games_seat SET name = 'Later'")
os._exit(0)
"""


@pytest.fixture
def live(tmp_path, settings, monkeypatch):
    """The database that the commands in this process work on. It doesn't exist yet."""
    settings.DATA_DIR = tmp_path / "data"
    path = settings.DATA_DIR / "mastermind.sqlite3"
    monkeypatch.setattr(soundness, "sqlite_path", lambda: path)
    monkeypatch.setattr(backup_command.Command, "execute", BaseCommand.execute)
    return path


@pytest.fixture
def copy(tmp_path):
    return old_database(tmp_path / "copies").rename(tmp_path / "copies/100% sure?")


def run(command, file):
    call_command(command, str(file))


def change(path, statements):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(statements)


def names(path):
    with closing(SqliteConnection(path)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return {name for (name,) in database.execute("SELECT name FROM games_seat")}


def left_by_a_kill(live):
    old_database(live.parent)
    subprocess.run([sys.executable, "-c", KILLED_WRITER, live], check=True)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".lock"}


def test_after_a_kill_every_match_opens_as_it_was_in_the_copy(own_server, tmp_path):
    server, copy = own_server(DATABASE_URL="", REDIS_URL=""), tmp_path / "copy"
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
    assert command("backup").returncode == 0
    breaker.do("guess", round=1, row=1, pegs=MISS)
    later = create(server)["id"]
    assert "Stop it, and try again" in only_line(command("restore"))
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


@pytest.mark.parametrize(
    ("to_live", "cause"),
    [
        ("UPDATE django_migrations SET applied = '2026-12-25 09:07:57.888760'", "another database"),
        ("DELETE FROM games_match", "has none"),
    ],
)
def test_a_copy_is_not_replaced_by_another_database_or_an_empty_one(live, copy, to_live, cause):
    change(old_database(live.parent), to_live)
    before = files(copy.parent)
    with pytest.raises(CommandError, match=f"{cause}.*mastermind restore"):
        run("backup", copy)
    assert files(copy.parent) == before
    for _ in range(2):
        run("backup", copy.with_name("another name"))


@pytest.mark.parametrize(
    "spoil", [lambda copy: copy.write_text("precious"), lambda copy: change(copy, OTHER_PROGRAMS)]
)
def test_a_file_that_is_no_backup_is_neither_overwritten_nor_restored(live, copy, spoil):
    old_database(live.parent)
    spoil(copy)
    before = files(copy.parent), files(live.parent)
    for command in ("backup", "restore"):
        with pytest.raises(CommandError, match="no backup"):
            run(command, copy)
    assert (files(copy.parent), files(live.parent)) == before
    with pytest.raises(CommandError, match="is a folder"):
        run("backup", copy.parent)
    copy.write_bytes(b"")  # as from mktemp
    run("backup", copy)
    assert names(copy) == names(live)


def test_a_backup_clears_what_a_killed_one_left_and_spares_a_running_one(live, copy):
    old_database(live.parent)
    with atomic_files.temporary_folder(copy.parent) as running:
        old_database(copy.with_name(f"{atomic_files.PREFIX}killed"))
        run("backup", copy)
        assert running.exists()
    run("backup", copy)
    assert list(copy.parent.iterdir()) == [copy]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "Can't read"),
        (spoil_page, "damaged"),
        (spoil_index_entry, "damaged"),
        (lambda copy: os.truncate(copy, copy.stat().st_size // 2), "damaged"),
        (lambda copy: change(copy, "UPDATE django_migrations SET name = '9999_x'"), "newer"),
    ],
)
def test_a_bad_copy_changes_nothing(live, copy, spoil, cause):
    left_by_a_kill(live)
    spoil(copy)
    before = files(live.parent)
    with pytest.raises(CommandError, match=cause):
        run("restore", copy)
    assert files(live.parent) == before


def test_restore_refuses_while_any_other_program_has_the_database_open(live, copy):
    holding = KILLED_WRITER.replace("os._exit(0)", "print(flush=True); input()")
    arguments = [sys.executable, "-c", holding, old_database(live.parent)]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        with pytest.raises(CommandError, match="Stop it"):
            run("restore", copy)
        other.communicate(b"\n")


@pytest.mark.parametrize("spoil", [lambda live: None, spoil_header, Path.unlink])
def test_whatever_is_there_is_set_aside_whole(live, copy, spoil):
    left_by_a_kill(live)
    spoil(live)
    before = files(live.parent)
    del before["mastermind.sqlite3-shm"]
    run("restore", copy)
    [aside] = live.parent.glob("set-aside-*")
    assert files(aside) == before
    assert names(live) == names(copy)


def test_a_restore_is_undone_by_restoring_what_it_set_aside(live, copy):
    left_by_a_kill(live)
    run("restore", copy)
    run("restore", *live.parent.glob("set-aside-*/mastermind.sqlite3"))
    assert names(live) == {"Later"}


def test_a_kill_at_any_step_leaves_the_old_database_or_the_copy(live, copy, tmp_path, monkeypatch):
    left_by_a_kill(live)
    moments = []

    def photographed(step):
        def before(*arguments, **options):
            moments.append(shutil.copytree(live.parent, tmp_path / f"moment {len(moments)}"))
            return step(*arguments, **options)

        return before

    with monkeypatch.context() as patch:
        for owner, step in ((os, "fsync"), (Path, "replace"), (Path, "unlink")):
            patch.setattr(owner, step, photographed(getattr(owner, step)))
        run("restore", copy)
    found = [names(moment / live.name) for moment in moments]
    old, new = found.count({"Later"}), found.count(names(copy))
    assert found == [{"Later"}] * old + [names(copy)] * new
    assert min(old, new) > 0
    assert all(list(moment.glob("set-aside-*")) for moment in moments[old:])


def test_a_copy_is_restored_into_a_folder_that_does_not_exist_yet(live, copy):
    run("restore", copy)
    assert list(files(live.parent)) == [live.name]
    assert names(live) == names(copy)
    assert live.stat().st_mode & 0o077 == 0


def test_the_restored_database_belongs_to_the_folders_owner(live, copy):
    old_database(live.parent)
    os.chown(live.parent, owner := 65534 if IS_ROOT else os.getuid(), -1)
    run("restore", copy)
    assert {path.stat().st_uid for path in live.parent.rglob("*")} == {owner}


def test_a_backup_copied_over_a_killed_servers_database_is_not_mixed_with_its_log(live, copy):
    left_by_a_kill(live)
    shutil.copyfile(copy, live)
    assert f"`mastermind restore {live}`" in only_line(
        mastermind("prepare", "--data-dir", live.parent)
    )
    run("restore", live)
    assert names(live) == names(copy)
