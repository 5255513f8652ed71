import resource
import socket
import subprocess

import pytest

from mastermind_site import cli
from mastermind_site import environment as operator
from tests.server import ROOT, Server, environment, free_port, mastermind


def test_a_taken_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = mastermind("--host", "127.0.0.1", "--port", port, "--data-dir", tmp_path)
    assert run.returncode == 1
    assert f"Port {port} is already in use" in run.stderr
    assert "Traceback" not in run.stderr


@pytest.mark.parametrize(
    "url", ["play.example.org", "https://example.org/game", "http://[", "ftp://a"]
)
def test_a_bad_public_url_is_named(tmp_path, url):
    run = mastermind("--host=127.0.0.1", "--port=0", "--data-dir", tmp_path, "--public-url", url)
    assert "must look like https://play.example.org" in run.stderr
    assert "Traceback" not in run.stderr


def test_the_public_url_is_written_as_browsers_write_it(monkeypatch):
    monkeypatch.setenv("MASTERMIND_PUBLIC_URL", " HTTPS://Hrá.Example.org:443/ ")
    assert operator.public_url() == "https://xn--hr-nia.example.org"


def test_the_secret_key_is_generated_once_and_private(tmp_path):
    assert operator.secret_key(tmp_path) == operator.secret_key(tmp_path)
    assert len(operator.secret_key(tmp_path)) >= 50
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0


def test_too_old_a_python_is_named(tmp_path):
    (tmp_path / "scripts").mkdir()
    for name in ("play", "install"):
        (tmp_path / "scripts" / name).symlink_to(ROOT / "scripts" / name)
    old = tmp_path / "python"
    old.write_text('#!/bin/sh\n[ "$1" = --version ] && echo Python 3.9.2\n')
    old.chmod(0o755)
    play = [tmp_path / "scripts/play", "--host", "127.0.0.1"]
    run = subprocess.run(play, env=environment(PYTHON=str(old)), capture_output=True, text=True)
    assert run.returncode == 1
    assert "needs Python 3.11 or newer, but found Python 3.9.2" in run.stderr


def test_help_lists_our_commands_and_leads_to_djangos(monkeypatch, capsys):
    def said(*arguments):
        monkeypatch.setattr("sys.argv", ["mastermind", *arguments])
        cli.main()
        return capsys.readouterr().out

    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")  # to have it put back
    monkeypatch.setattr("django.setup", lambda: None)  # a second one would reset the logging
    ours = said("help")
    listed = {line.split()[0] for line in ours.splitlines() if line.startswith("  ")}
    assert {"backup", "prepare", "prune", "restore"} <= listed
    assert "makemigrations" not in ours
    assert "mastermind help django" in ours
    assert "makemigrations" in said("help", "django")


def test_a_damaged_database_ends_a_command_in_one_line(tmp_path):
    (tmp_path / "mastermind.sqlite3").write_text("not a database" * 100)
    run = mastermind("migrate", "--data-dir", tmp_path)
    [line] = run.stderr.splitlines()
    assert run.returncode == 1
    assert f"{tmp_path / 'mastermind.sqlite3'} is damaged" in line


def test_a_disk_that_fills_during_a_migration_ends_it_in_one_line(tmp_path):
    run = subprocess.run(
        [*Server.command, "migrate", "--data-dir", tmp_path],
        env=environment(PYTHONDONTWRITEBYTECODE="1"),
        cwd=ROOT,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000)),
        capture_output=True,
        text=True,
    )
    [line] = run.stderr.splitlines()
    assert run.returncode == 1
    assert "Applying games.0001" in run.stdout
    assert "disk" in line


def test_a_database_out_of_reach_is_named_once(tmp_path):
    url = f"postgresql://ada:secret@127.0.0.1:{free_port()}/matches"
    run = mastermind("migrate", "--data-dir", tmp_path, DATABASE_URL=url)
    cause, cure = run.stderr.splitlines()
    assert run.returncode == 1
    assert "refused" in cause
    assert "Check DATABASE_URL" in cure
    assert "secret" not in run.stderr
