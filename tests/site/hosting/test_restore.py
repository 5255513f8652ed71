import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.damage import old_database, spoil_header, spoil_index_entry, spoil_page
from tests.services import IS_ROOT
from tests.site.hosting.folders import change, files, names, run

OTHER_PROGRAMS = "ALTER TABLE games_match RENAME TO recipes"


def left_by_a_kill(live):
    """The files of an open database, with a commit that is only in its log."""
    running = live.parent.with_name("running")
    with closing(sqlite3.connect(old_database(running), isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode=WAL; UPDATE games_seat SET name = 'Later'")
        shutil.copytree(running, live.parent)


@pytest.mark.parametrize(
    "spoil", [lambda copy: copy.write_text("precious"), lambda copy: change(copy, OTHER_PROGRAMS)]
)
def test_a_file_that_is_no_backup_is_neither_overwritten_nor_restored(live, copy, spoil):
    change(old_database(live.parent), "PRAGMA journal_mode=WAL")  # as a server leaves it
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
    with pytest.raises(CommandError) as error:
        call_command("prepare")
    assert f"`mastermind restore {live}`" in str(error.value)
    run("restore", live)
    assert names(live) == names(copy)
