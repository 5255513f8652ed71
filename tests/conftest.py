import gc
import os
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from filelock import FileLock
from hypothesis import settings

from games import runtime
from games.match.world import World
from tests import forking, services
from tests.client import TRANSPORT, close_sockets
from tests.push_service import PushService
from tests.relay import Relay
from tests.server import Server, copy_prepared, mastermind

NOW = 1_000_000_000.0
SLOW = {"browser", "processes"}

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--database",
        choices=["sqlite", "postgresql"],
        default="sqlite",
        help="what the site in process stores matches in; use it with -m sql",
    )
    parser.addoption("--quick", action="store_true", help="leave out browsers and real processes")
    parser.addoption(
        "--faults", type=int, help="faults in each fault run (default: one of each kind)"
    )
    parser.addoption("--fault-seed", type=int, default=1)


def pytest_configure():
    forking.enabled = sys.platform == "linux"  # elsewhere, system libraries don't survive a fork


def pytest_collection_finish():
    gc.freeze()  # what is loaded by now stays, so the collector needn't walk it again and again


def pytest_ignore_collect(collection_path, config):
    return (config.getoption("--quick") and collection_path.name in SLOW) or None


def pytest_generate_tests(metafunc):
    """A test that is in the wrong folder for a real server fails the collection."""
    folder = metafunc.definition.path.relative_to(Path(__file__).parent).parts[0]
    if folder not in SLOW and "prepared_folder" in metafunc.fixturenames:  # every server needs it
        advice = "Give it `site` instead, or move it to tests/processes."
        pytest.fail(f"{metafunc.definition.nodeid} uses a real server. {advice}", pytrace=False)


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
def bouncer(postgres):
    need("pgbouncer")
    with services.PgBouncer(postgres) as service:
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
def django_db_keepdb(on_postgresql):
    """PgBouncer keeps sessions open, so the database can't be dropped. It goes with its server."""
    return on_postgresql


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request, on_postgresql, django_db_modify_db_settings):
    if on_postgresql:
        from django.db import connections

        from mastermind_site.environment import postgresql

        bouncer = request.getfixturevalue("bouncer")
        url = bouncer.in_front_of(bouncer.postgres.url())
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
def prepared_folder(tmp_path_factory):
    """A migrated database and the static files, made once for all workers. Use only copies."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    folder, draft = shared / "prepared", own / "preparing"
    with FileLock(shared / "prepared.lock"):
        if not folder.exists():
            run = mastermind("prepare", "--data-dir", draft)
            assert run.returncode == 0, run.stderr
            draft.rename(folder)
    return folder


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, prepared_folder, push_service):
    data = copy_prepared(prepared_folder, tmp_path_factory.mktemp("server"))
    with Server(data, MASTERMIND_PUSH_ORIGINS=push_service.origin) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """One server for most tests. Whatever they do to it, it must not log a traceback."""
    start = len(shared_server.lines)
    yield shared_server
    log = "".join(shared_server.lines[start:])
    assert "Traceback" not in log, log


@pytest.fixture
def own_server(tmp_path, prepared_folder):
    """Start servers that the test may stop, or give flags."""
    started = []

    def start(*flags, data="data", wait=True, **options):
        folder = copy_prepared(prepared_folder, tmp_path / data)
        started.append(Server(folder, *flags, **options).launch())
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
