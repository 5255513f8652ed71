"""A start either works, rebuilding what it safely can, or is refused in one line."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection

from mastermind_site import environment
from mastermind_site.hosting import preparation
from mastermind_site.hosting.static_files import HashedStorage
from tests import server
from tests.conftest import need
from tests.damage import old_database, only_line, spoil_index_entry, spoil_page
from tests.services import IS_ROOT


def refusal(folder, *prefix, **options):
    arguments = server.Server(folder).arguments()
    env = server.environment()
    options |= {"env": env, "cwd": server.ROOT, "capture_output": True, "text": True}
    return only_line(subprocess.run([*prefix, *arguments], timeout=120, **options))


@pytest.mark.parametrize("spoil", [partial(spoil_page, table="games_message"), spoil_index_entry])
def test_damage_is_found_though_start_up_needs_none_of_it(tmp_path, spoil):
    spoil(old_database(tmp_path))
    assert "is damaged. Restore a backup" in refusal(tmp_path)


def test_a_folder_that_has_lost_its_database_gets_a_warning(tmp_path):
    def warns():
        run = server.mastermind("prepare", "--data-dir", tmp_path)
        assert run.returncode == 0
        return "has no matches now" in run.stderr

    assert not warns()
    (tmp_path / "mastermind.sqlite3").write_bytes(b"")
    assert warns()


def test_a_key_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / "secret_key").mkdir()
    with pytest.raises(ImproperlyConfigured, match=r"Can't read .*secret_key"):
        environment.secret_key(tmp_path)


def test_a_database_of_a_newer_version_is_refused_unchanged(tmp_path):
    with closing(sqlite3.connect(old_database(tmp_path), isolation_level=None)) as database:
        database.execute(
            "INSERT INTO django_migrations VALUES (99, 'games', '9999_x', '2030-01-01')"
        )
        assert "A newer version" in refusal(tmp_path)
        assert database.execute("SELECT count(*) FROM django_migrations").fetchone() == (2,)


@pytest.mark.parametrize("name", [".", "mastermind.sqlite3"])
def test_what_is_read_only_is_named(tmp_path, name):
    folder = tmp_path / "data"
    old_database(folder)
    environment.secret_key(folder)
    (folder / name).chmod(0o500)
    if IS_ROOT:
        need("setpriv")
    as_any_user = ["setpriv", "--bounding-set=-dac_override"] if IS_ROOT else []
    assert f"Let this user write to {folder}" in refusal(folder, *as_any_user)


def test_a_full_disk_is_named(tmp_path):
    assert "not full" in refusal(tmp_path, "sh", "-c", 'ulimit -f 70 && exec "$@"', "sh")


@pytest.mark.parametrize("content", [b"", b" \n", b"\xff\xfe\x00\x80 random"])
def test_any_key_file_gives_a_lasting_key(tmp_path, content):
    path = tmp_path / "secret_key"
    path.write_bytes(content)
    assert environment.secret_key(tmp_path) == environment.secret_key(tmp_path) != ""
    assert (path.read_bytes() == content) == bool(content.strip())
    assert list(tmp_path.iterdir()) == [path]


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
