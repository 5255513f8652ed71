"""What only a process of its own shows: how the settings load, and what the system denies it."""

import pytest

from mastermind_site.environment import secret_key
from tests.conftest import need
from tests.damage import old_database, only_line
from tests.server import Server, command_with, command_within, free_port, mastermind
from tests.services import IS_ROOT
from tests.site.hosting.test_checks import WRONG

SERVE = ("serve", "--host=127.0.0.1", "--port=0")
IMPATIENT = command_with({"mastermind_site.environment": {"POOL_SECONDS": 1}})


@pytest.mark.parametrize(("env", "status"), [({}, 0), (WRONG, 1)], ids=["good", "wrong"])
def test_loading_and_checking_the_settings_creates_no_file(tmp_path, env, status):
    run = mastermind("check", HOME=str(tmp_path), XDG_DATA_HOME=str(tmp_path), **env)
    assert (run.returncode, "mastermind.E005" in run.stderr) == (status, bool(env))
    assert "Traceback" not in run.stderr
    assert "hunter2" not in run.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("command", [["prune"], ["migrate", "--skip-checks"]])
def test_a_wrong_database_url_never_falls_back_on_sqlite(tmp_path, command):
    run = mastermind(*command, "--data-dir", tmp_path, DATABASE_URL="mysql://127.0.0.1/x")
    assert run.returncode == 1
    assert list(tmp_path.iterdir()) == []


def test_a_disk_that_fills_during_a_migration_ends_it_in_one_line(tmp_path):
    run = mastermind("migrate", "--data-dir", tmp_path, command=command_within("FSIZE", 40_000))
    [line] = run.stderr.splitlines()
    assert run.returncode == 1
    assert "Applying games.0001" in run.stdout
    assert "disk" in line


def test_a_database_out_of_reach_is_named_once(tmp_path):
    url = f"postgresql://ada:secret@127.0.0.1:{free_port()}/matches"
    run = mastermind("migrate", "--data-dir", tmp_path, command=IMPATIENT, DATABASE_URL=url)
    cause, cure = run.stderr.splitlines()
    assert run.returncode == 1
    assert "refused" in cause
    assert "Check DATABASE_URL" in cure
    assert "secret" not in run.stderr


@pytest.mark.parametrize(
    ("redis", "cause"),
    [("", "Can't use the database"), ("redis://127.0.0.1:{port}", "Can't use the Redis")],
)
def test_a_server_whose_services_are_out_of_reach_is_refused(tmp_path, redis, cause):
    port = free_port()
    env = {"DATABASE_URL": f"postgresql://u:hunter2@127.0.0.1:{port}/x"}
    env["REDIS_URL"] = redis.format(port=port)
    run = mastermind(*SERVE, "--data-dir", tmp_path, **env)
    assert run.returncode == 1
    assert cause in run.stderr
    assert "Traceback" not in run.stderr
    assert "hunter2" not in run.stderr


@pytest.mark.parametrize("name", [".", "mastermind.sqlite3"])
def test_what_is_read_only_is_named(tmp_path, name):
    folder = tmp_path / "data"
    old_database(folder)
    secret_key(folder)
    (folder / name).chmod(0o500)
    if IS_ROOT:
        need("setpriv")
    as_any_user = ["setpriv", "--bounding-set=-dac_override"] if IS_ROOT else []
    run = mastermind(*SERVE, "--data-dir", folder, command=[*as_any_user, *Server.command])
    assert f"Let this user write to {folder}" in only_line(run)


def test_a_full_disk_is_named(tmp_path):
    run = mastermind(*SERVE, "--data-dir", tmp_path, command=command_within("FSIZE", 70 * 512))
    assert "not full" in only_line(run)
