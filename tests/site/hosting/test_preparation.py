"""A start either works, rebuilding what it safely can, or is refused in one line."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from functools import partial
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from mastermind_site.database import integrity
from mastermind_site.hosting import preparation
from mastermind_site.hosting.static_files import HashedStorage
from tests.damage import old_database, spoil_index_entry, spoil_page


def refused():
    with pytest.raises(CommandError) as error:
        call_command("prepare")
    [line] = str(error.value).splitlines()
    return line


@pytest.mark.parametrize("spoil", [partial(spoil_page, table="games_message"), spoil_index_entry])
def test_damage_is_found_though_start_up_needs_none_of_it(live, spoil):
    spoil(old_database(live.parent))
    assert "is damaged. Restore a backup" in refused()


def test_a_folder_that_has_lost_its_database_gets_a_warning(live, settings, monkeypatch, caplog):
    settings.STATICFILES_DIRS = []
    monkeypatch.setattr(preparation, "_migrate", lambda: None)  # so the database stays empty
    monkeypatch.setattr(integrity, "prove_write", lambda: None)
    call_command("prepare", stdout=(said := StringIO()))
    assert said.getvalue() == f"Prepared {live.parent}\n"
    assert "has no matches now" not in caplog.text
    call_command("prepare")
    assert "has no matches now" in caplog.text


def test_a_database_of_a_newer_version_is_refused_unchanged(live):
    with closing(sqlite3.connect(old_database(live.parent), isolation_level=None)) as database:
        database.execute(
            "INSERT INTO django_migrations VALUES (99, 'games', '9999_x', '2030-01-01')"
        )
        assert "A newer version" in refused()
        assert database.execute("SELECT count(*) FROM django_migrations").fetchone() == (2,)


@pytest.fixture
def collected(settings, tmp_path):
    """The folder that one small script is collected into."""
    (tmp_path / "source").mkdir()
    (tmp_path / "source/a.js").write_text("console.log(1);\n" * 100)
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [tmp_path / "source"], tmp_path / "static"
    settings.STORAGES = {"staticfiles": {"BACKEND": f"{HashedStorage.__module__}.HashedStorage"}}
    preparation.collect_static()
    return settings.STATIC_ROOT


def scripts(folder):
    return {path.name: path.read_bytes() for path in folder.glob("a.*")}


@pytest.mark.parametrize("pattern", ["staticfiles.json", "a.js", "a.*.js", "a.*.js.gz"])
@pytest.mark.parametrize("left", [None, b"", b"\xff", b"[]"])
def test_a_deleted_or_damaged_static_file_is_rebuilt(collected, pattern, left):
    before, [path] = scripts(collected), collected.glob(pattern)
    path.unlink() if left is None else path.write_bytes(left)
    assert not HashedStorage().is_current()
    preparation.collect_static()
    assert scripts(collected) == before
    assert HashedStorage().stored_name("a.js") in before


def test_static_files_are_collected_again_only_after_a_change(collected):
    os.utime(collected / "staticfiles.json", (0, 0))
    preparation.collect_static()
    assert (collected / "staticfiles.json").stat().st_mtime == 0
    (collected.parent / "source/a.js").write_text("console.log(2);\n" * 100)
    preparation.collect_static()
    assert not any(b"log(1)" in content for content in scripts(collected).values())


def test_djangos_own_collectstatic_prepares_them_too(collected):
    shutil.rmtree(collected)
    call_command("collectstatic", interactive=False, verbosity=0)
    assert HashedStorage().is_current()


@pytest.mark.django_db
def test_sqlite_flushes_through_the_drives_cache():
    pragmas = ("fullfsync", "checkpoint_fullfsync")
    with connection.cursor() as cursor:
        assert [cursor.execute(f"PRAGMA {name}").fetchone() for name in pragmas] == [(1,), (1,)]


def test_windows_gets_no_more_sockets_than_select_takes(settings, monkeypatch):
    settings.MOST_SOCKETS = 20_000
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        preparation.raise_file_limit()
    assert settings.MOST_SOCKETS == 256
