"""A backup is never the loss: what `backup` won't replace."""

import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from mastermind_site.hosting import atomic_files
from tests.damage import old_database, spoil_header, spoil_index_entry, spoil_page
from tests.site.hosting.folders import change, files, names, run


def test_it_needs_no_port(live, tmp_path, command):
    old_database(live.parent)
    command("backup", tmp_path / "backup", MASTERMIND_PORT="http")
    assert names(tmp_path / "backup") == names(live)


@pytest.mark.parametrize(
    ("target", "cause"), [("mastermind.sqlite3", "live server"), ("no/such", "Can't write")]
)
def test_a_name_that_it_cant_use_is_refused(live, target, cause):
    old_database(live.parent)
    with pytest.raises(CommandError, match=cause):
        run("backup", live.parent / target)


def test_a_copy_that_is_being_served_is_not_replaced(live, copy):
    old_database(live.parent)
    with closing(sqlite3.connect(copy)) as served:
        served.executescript("PRAGMA journal_mode=WAL; SELECT * FROM games_match")
        with pytest.raises(CommandError, match="is open as a database"):
            run("backup", copy)


def test_a_mistyped_folder_spares_the_last_backup(live, copy):
    before = files(copy.parent)
    for arguments in (["prune"], ["backup", copy]):
        with pytest.raises(CommandError, match="Check --data-dir"):
            call_command(*arguments)
    assert files(copy.parent) == before
    assert not live.parent.exists()


@pytest.mark.parametrize("spoil", [spoil_page, spoil_index_entry, spoil_header])
def test_a_damaged_database_spares_the_last_backup(live, copy, spoil):
    spoil(old_database(live.parent))
    before = files(copy.parent)
    with pytest.raises(CommandError, match=r"\A.*is damaged\. Restore a backup.*\Z"):
        run("backup", copy)
    assert files(copy.parent) == before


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


def test_a_backup_clears_what_a_killed_one_left_and_spares_a_running_one(live, copy):
    old_database(live.parent)
    with atomic_files.temporary_folder(copy.parent) as running:
        old_database(copy.with_name(f"{atomic_files.PREFIX}killed"))
        run("backup", copy)
        assert running.exists()
    run("backup", copy)
    assert list(copy.parent.iterdir()) == [copy]
