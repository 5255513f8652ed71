import subprocess
import sys

import pytest

from tests.server import ROOT, environment, mastermind

WRONG = {
    "MASTERMIND_PUBLIC_URL": "example.org",
    "MASTERMIND_PORT": "http",
    "MASTERMIND_RATE_LIMITS": "no",
    "MASTERMIND_TRUSTED_PROXY": "nginx",
    "DATABASE_URL": "postgresql://u:hunter2@127.0.0.1:x/x",
}


@pytest.mark.parametrize("env", [{}, WRONG], ids=["good", "wrong"])
def test_loading_the_settings_creates_no_file(tmp_path, env):
    program = "import mastermind_site.settings, django; django.setup()"
    env = environment(HOME=str(tmp_path), XDG_DATA_HOME=str(tmp_path), **env)
    env["DJANGO_SETTINGS_MODULE"] = "mastermind_site.settings"
    subprocess.run([sys.executable, "-c", program], env=env, cwd=ROOT, check=True)
    assert list(tmp_path.iterdir()) == []


def test_check_names_every_wrong_value_at_once(tmp_path):
    assert mastermind("check", "--data-dir", tmp_path / "new").returncode == 0
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "file").touch()
    run = mastermind("check", "--data-dir", tmp_path / "file/data", **WRONG)
    assert run.returncode == 1
    assert [f"mastermind.E00{n}" in run.stderr for n in range(1, 6)] == [True] * 5
    assert "mastermind.W001" in run.stderr
    assert "Traceback" not in run.stderr
    assert "hunter2" not in run.stderr


@pytest.mark.parametrize("command", [["prune"], ["migrate", "--skip-checks"]])
def test_a_wrong_database_url_never_falls_back_on_sqlite(tmp_path, command):
    run = mastermind(*command, "--data-dir", tmp_path, DATABASE_URL="mysql://127.0.0.1/x")
    assert run.returncode == 1
    assert list(tmp_path.iterdir()) == []


def test_migrate_makes_a_private_data_folder(tmp_path):
    assert mastermind("migrate", "--data-dir", tmp_path / "a/b").returncode == 0
    assert (tmp_path / "a/b/mastermind.sqlite3").exists()
    assert (tmp_path / "a/b").stat().st_mode & 0o077 == 0
    backup = ["backup", tmp_path / "copy", "--data-dir", tmp_path / "a/b"]
    assert mastermind(*backup, MASTERMIND_PORT="http").returncode == 0  # it needs no port
