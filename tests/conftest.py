from contextlib import closing

import pytest
from hypothesis import settings

from tests.client import close_sockets
from tests.relay import Relay
from tests.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """One server for most tests. Whatever they do to it, it must not log a traceback."""
    start = len(shared_server.lines)
    yield shared_server
    log = "".join(shared_server.lines[start:])
    assert "Traceback" not in log, log


@pytest.fixture
def own_server(tmp_path):
    """Start servers that the test may stop, or give flags."""
    started = []

    def start(*flags, data="data", **options):
        started.append(Server(tmp_path / data, *flags, **options))
        return started[-1].start()

    yield start
    close_sockets()
    for server in started:
        server.stop()
        assert "Traceback" not in server.log, server.log


@pytest.fixture(autouse=True)
def _closed_sockets():
    yield
    close_sockets()


@pytest.fixture
def relay():
    with closing(Relay()) as relay:
        yield relay
