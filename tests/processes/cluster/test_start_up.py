"""What start-up checks of PostgreSQL and Redis is what play uses."""

import psycopg
import pytest
from django.core.exceptions import ImproperlyConfigured
from redis import Redis

from mastermind_site import environment
from mastermind_site.hosting import preparation
from tests import services
from tests.client import MISS, eventually, guessing, http
from tests.conftest import need
from tests.damage import only_line
from tests.server import command_with, mastermind

TIMEOUTS = """SELECT current_setting('lock_timeout'),
    current_setting('idle_in_transaction_session_timeout')"""
PROCESSES = "hosting_serverprocess"


@pytest.fixture(scope="module")
def own_redis():
    need("redis-server")
    with services.Redis() as service, Redis.from_url(service.url()) as service.admin:
        yield service


def test_play_through_pgbouncer_and_a_redis_socket_until_another_server_comes(
    postgres, bouncer, own_redis, own_server
):
    url, redis_url = postgres.migrated_database(), f"unix://{own_redis.folder}/redis.sock?db=3"
    server = own_server(
        DATABASE_URL=bouncer.in_front_of(url), REDIS_URL=redis_url, MASTERMIND_RATE_LIMITS="on"
    )
    maker, breaker = guessing(server)
    assert http.get(f"{server.url}/healthz").status_code == 200
    with psycopg.connect(bouncer.in_front_of(postgres.url("pgbouncer")), autocommit=True) as admin:
        admin.execute("RECONNECT")  # the new sessions have none of the server's settings
    with psycopg.connect(url) as other:
        other.execute("SELECT 1 FROM games_match FOR UPDATE")
        assert breaker.refusal("guess", round=1, row=1, pegs=MISS) == "unavailable"
    assert "lock timeout" in eventually(lambda: "not saved" in server.log and server.log)

    [own] = server.sql(f"DELETE FROM {PROCESSES} RETURNING name")  # as if it had run out
    eventually(lambda: server.sql(f"SELECT name FROM {PROCESSES}") == [own])
    breaker.do("guess", round=1, row=1, pegs=MISS)
    server.sql(f"UPDATE {PROCESSES} SET name = 'rival', alone = true, seen_at = now() + '3 s'")
    assert server.wait_until_stopped() == 1
    assert maker.close_code() == 1001
    assert "Another server is using this database" in server.lines[-1]


def test_processes_that_start_together_need_only_two_sessions(postgres, redis, own_server):
    need("pgbouncer")
    with services.PgBouncer(postgres, pool_size=2) as small:
        env = {"DATABASE_URL": small.in_front_of(postgres.new_database()), "REDIS_URL": redis.url()}
        servers = [own_server(wait=False, **env) for _ in range(2)]
        assert [server.wait_until_ready().stop() for server in servers] == [0, 0]


def test_a_lone_server_starts_again_after_a_kill_and_frees_the_database_when_stopped(
    postgres, own_server
):
    command = command_with({"mastermind_site.hosting.serving_lease": {"LASTS_SECONDS": 2}})
    server = own_server(command=command, DATABASE_URL=postgres.migrated_database())
    server.kill()
    assert server.start().stop() == 0
    assert server.sql(f"SELECT name FROM {PROCESSES}") == []


@pytest.mark.parametrize(
    ("options", "expected"),
    [("-c%20work_mem%3D8MB", ("1s", "4s")), ("-c%20lock_timeout%3D4s", ("4s", "4s"))],
)
def test_options_in_the_url_replace_only_the_timeout_that_they_name(postgres, options, expected):
    chosen = environment.postgresql(f"{postgres.url()}?options={options}")["OPTIONS"]
    connect = chosen.pop("pool")["connection_class"].connect
    with connect(postgres.url(), autocommit=True, **chosen) as session:
        assert session.execute(TIMEOUTS).fetchone() == expected


@pytest.mark.parametrize("migrated", [False, True])
def test_a_read_only_database_is_refused(postgres, tmp_path, migrated):
    url = postgres.migrated_database() if migrated else postgres.new_database()
    url += "?options=-c%20default_transaction_read_only%3Don"
    run = mastermind("prepare", "--data-dir", tmp_path, DATABASE_URL=url)
    assert "The database is read-only" in only_line(run)


@pytest.fixture
def check_redis(settings):
    def check(url):
        settings.REDIS_URL = url
        try:
            preparation.check_redis()
        except ImproperlyConfigured as error:
            return str(error)
        return "works"

    return check


@pytest.mark.parametrize(
    ("rules", "url", "answer"),
    [
        ("", "u:hunter2%2F%40@{at}/2?socket_timeout=9&health_check_interval=5", "works"),
        ("", "u:hunter2@{at}", "Check the user and password"),
        ("", "u:hunter2/@@{at}", "percent-encoded"),
        ("", "u:hunter2%2F%40@{at}?colour=red", "only options that redis-py knows"),
        ("", "u:hunter2%2F%40@{at}/99", "Check the number"),
        ("resetchannels", "u:hunter2%2F%40@{at}", "ACL"),
        ("-@pubsub", "u:hunter2%2F%40@{at}", "ACL"),
        ("-publish", "u:hunter2%2F%40@{at}", "ACL"),
        ("-@write", "u:hunter2%2F%40@{at}", "ACL"),
    ],
)
def test_redis_must_allow_all_that_play_does(own_redis, check_redis, caplog, rules, url, answer):
    user = f"u reset on >hunter2/@ ~mastermind* &mastermind* +@all {rules}"
    own_redis.admin.execute_command("ACL", "SETUSER", *user.split())
    said = check_redis("redis://" + url.format(at=f"127.0.0.1:{own_redis.port}"))
    assert answer in said
    assert "hunter2" not in said
    assert not caplog.text


def test_a_redis_replica_is_refused(own_redis, check_redis, redis):
    own_redis.admin.replicaof("127.0.0.1", redis.port)
    try:
        assert "Point it at the primary" in check_redis(own_redis.url())
    finally:
        own_redis.admin.replicaof("NO", "ONE")


def test_a_redis_that_answers_but_carries_no_messages_is_unhealthy(
    postgres, own_redis, redis, own_server
):
    server = own_server(
        command=command_with({"games.realtime.redis_peers": {"PATIENCE_SECONDS": 1}}),
        DATABASE_URL=postgres.migrated_database(),
        REDIS_URL=own_redis.url(),
    )
    for harm, cure in (
        (f"REPLICAOF 127.0.0.1 {redis.port}", "REPLICAOF NO ONE"),
        ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0"),
        ("ACL SETUSER default resetchannels", "ACL SETUSER default allchannels"),
    ):
        eventually(lambda: http.get(f"{server.url}/healthz").status_code == 200)
        own_redis.admin.execute_command(*harm.split())
        try:
            reply = http.get(f"{server.url}/healthz")
            assert (reply.status_code, "Redis" in reply.text) == (503, True)
        finally:
            own_redis.admin.execute_command(*cure.split())
    eventually(lambda: "In touch with Redis again" in server.log)
