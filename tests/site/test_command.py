import socket
import subprocess

import pytest

from mastermind_site import environment as operator
from tests.server import ROOT, environment, mastermind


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
