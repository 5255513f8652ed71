import socket

import pytest

SERVE = ("--host=127.0.0.1", "--port=0")


def test_a_taken_port_is_named(refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in refusal("--host", "127.0.0.1", "--port", port)


@pytest.mark.parametrize(
    "url", ["play.example.org", "https://example.org/game", "http://[", "ftp://a"]
)
def test_a_bad_public_url_is_named(refusal, url):
    assert "must look like https://play.example.org" in refusal(*SERVE, "--public-url", url)


@pytest.mark.parametrize(
    ("env", "cause"),
    [
        ({"REDIS_URL": "redis://127.0.0.1:1"}, "Set DATABASE_URL too"),
        ({"DATABASE_URL": "mysql://127.0.0.1:1/x"}, "must start with postgresql://"),
        ({"DATABASE_URL": "postgresql://u:hunter2@127.0.0.1:x/x"}, "must look like"),
        ({"DATABASE_URL": "postgresql:///x", "REDIS_URL": "cache"}, "must start with redis://"),
        ({"MASTERMIND_TRUSTED_PROXY": "nginx"}, "an address or a network"),
        ({"MASTERMIND_METRICS_FROM": "grafana"}, "A reader of the metrics is an address"),
        ({"MASTERMIND_CONTACT": "Ada\x1b"}, "must be plain text"),
    ],
)
def test_a_set_up_that_cant_work_is_refused(refusal, env, cause):
    line = refusal("serve", *SERVE, **env)
    assert cause in line
    assert "hunter2" not in line


def test_help_lists_our_commands_and_leads_to_djangos(command, capsys):
    command("help")
    ours = capsys.readouterr().out
    listed = {line.split()[0] for line in ours.splitlines() if line.startswith("  ")}
    assert {"backup", "prepare", "prune", "restore", "stats", "find", "erase", "delete"} == listed
    assert "makemigrations" not in ours
    assert "mastermind help django" in ours
    command("help", "django")
    assert "makemigrations" in capsys.readouterr().out


def test_a_damaged_database_ends_a_command_in_one_line(live, refusal):
    live.parent.mkdir()
    live.write_text("not a database" * 100)
    assert f"{live} is damaged" in refusal("migrate")
