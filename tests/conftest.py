import os
import shutil
from contextlib import closing
from random import Random

import pytest
from hypothesis import settings

from games import runtime
from games.match.world import World
from mastermind_site.hosting.preparation import STAMP
from tests import services
from tests.client import TRANSPORT, close_sockets
from tests.push_service import PushService
from tests.relay import Relay
from tests.server import Server

NOW = 1_000_000_000.0
SLOW = {"browser", "processes"}

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--database",
        choices=["sqlite", "postgresql"],
        default="sqlite",
        help="what the site stores matches in",
    )
    parser.addoption("--quick", action="store_true", help="leave out browsers and real processes")
    parser.addoption("--faults", type=int, default=12, help="faults in each fault run")
    parser.addoption("--fault-seed", type=int, default=1)


def pytest_ignore_collect(collection_path, config):
    return (config.getoption("--quick") and collection_path.name in SLOW) or None


def need(*programs):
    """Skip, saying what is missing. In CI nothing may be left out."""
    if missing := [program for program in programs if not services.find(program)]:
        leave_out = pytest.fail if os.environ.get("MASTERMIND_TEST_EVERYTHING") else pytest.skip
        leave_out(f"left out, since {' and '.join(missing)} isn't installed")


@pytest.fixture(scope="session")
def postgres():
    need("postgres")
    with services.Postgres() as service:
        yield service


@pytest.fixture(scope="session")
def redis():
    need("redis-server")
    with services.Redis() as service:
        yield service


@pytest.fixture(scope="session")
def on_postgresql(request):
    return request.config.getoption("--database") == "postgresql"


@pytest.fixture(scope="session")
def storage(request, on_postgresql):
    """Makes the environment for a server with an empty database of the chosen kind."""
    if not on_postgresql:
        return dict
    postgres, redis = map(request.getfixturevalue, ("postgres", "redis"))
    return lambda: {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url()}


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request, on_postgresql, django_db_modify_db_settings):
    if on_postgresql:
        from django.db import connections

        from mastermind_site.environment import postgresql

        url = request.getfixturevalue("postgres").url()
        connections.settings["default"].update(postgresql(url), TEST={"NAME": "in_process"})
        connections.configure_settings(connections.settings)
        del connections["default"]


@pytest.fixture(scope="session")
def push_service():
    with closing(PushService()) as service:
        yield service


@pytest.fixture
def device(push_service):
    return push_service.device()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, storage, push_service):
    env = storage() | {"MASTERMIND_PUSH_ORIGINS": push_service.origin}
    with Server(tmp_path_factory.mktemp("server"), **env) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """One server for most tests. Whatever they do to it, it must not log a traceback."""
    start = len(shared_server.lines)
    yield shared_server
    log = "".join(shared_server.lines[start:])
    assert "Traceback" not in log, log


@pytest.fixture
def own_server(tmp_path, storage, shared_server):
    """Start servers that the test may stop, or give flags."""
    started = []

    def start(*flags, data="data", wait=True, **options):
        if not (tmp_path / data).exists():  # collecting the static files is a third of a start
            fresh = shutil.ignore_patterns(STAMP)
            shutil.copytree(
                shared_server.data_dir / "static", tmp_path / data / "static", ignore=fresh
            )
        started.append(Server(tmp_path / data, *flags, **storage() | options).launch())
        return started[-1].wait_until_ready() if wait else started[-1]

    yield start
    for server in started:
        server.stop()
    for server in started:
        assert "Traceback" not in server.log, server.log


@pytest.fixture(autouse=True)
def _closed_sockets():
    yield
    close_sockets()


@pytest.fixture
def own_runtime(monkeypatch):
    """For tests that call the app directly: empty caches, a still clock, seeded chance."""
    monkeypatch.setattr(runtime, "current", runtime.Runtime(World(lambda: NOW, Random(1))))
    yield runtime.current
    runtime.current.close()


@pytest.fixture
def site(transactional_db, monkeypatch, caplog):
    """The whole site in this process. Whatever a test does to it, it must not log a traceback."""
    from tests.in_process import Site  # it needs the apps loaded

    TRANSPORT.site = Site(monkeypatch)
    with closing(TRANSPORT.site):
        yield TRANSPORT.site
        TRANSPORT.site.check_stored()
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
def relay():
    with closing(Relay()) as relay:
        yield relay
