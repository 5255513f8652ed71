import signal
import socket

import psutil
import pytest

from tests.client import MISS, Socket, create, guessing, http
from tests.server import mastermind

PUBLIC = "https://play.example.org"


def test_an_https_public_url_alone_is_enough(own_server):
    server = own_server("--public-url", PUBLIC)
    check = ["check", "--deploy", "--fail-level=WARNING", "--data-dir", server.data_dir]
    assert mastermind(*check, "--public-url", PUBLIC).returncode == 0
    assert mastermind(*check).returncode == 1
    # With no `X-Forwarded-For` it is no proxy's request, or this would be a redirect.
    headers = {"Host": "play.example.org", "X-Forwarded-Proto": "http"}
    page = http.get(f"{server.url}/new/", headers=headers)
    assert page.status_code == 200
    assert ["Secure" in cookie for cookie in page.headers.get_list("Set-Cookie")] == [True] * 2
    # Safari drops a Secure cookie on localhost. Some proxies put that name in Host too.
    for through_proxy in ({}, {"X-Forwarded-For": "192.0.2.1"}, {"Referer": f"{PUBLIC}/"}):
        page = http.get(server.url, headers={"Host": f"localhost:{server.port}", **through_proxy})
        cookies = page.headers.get_list("Set-Cookie")
        assert {"Secure" in cookie for cookie in cookies} == {bool(through_proxy)}
    assert http.get(server.url, headers={"Host": "elsewhere.test"}).status_code == 400
    match = create(server)
    assert match["url"].startswith(PUBLIC + "/m/")
    assert Socket(server, match["id"], headers={"Origin": PUBLIC}).current()
    downgraded = Socket(server, match["id"], headers={"Origin": "http://play.example.org"})
    assert downgraded.next("error")["code"] == "bad_origin"


@pytest.fixture
def ctrl_c_heeded():
    """A shell's background job ignores Ctrl+C, and a server started from it would too."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("ctrl_c_heeded")
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_it_cleanly_and_the_log_keeps_secrets(own_server, how):
    server = own_server()
    maker, breaker = guessing(server)
    maker.next("meter")
    with socket.create_connection(("127.0.0.1", server.port)) as half_a_request:
        half_a_request.sendall(b"GET / HTTP/1.1\r\n")
        maker.current()
        assert server.stop(how) == 0
    said = server.log.splitlines()[3:]
    assert [line.split(" INFO ")[1] for line in said] == [
        f"Match {maker.id}: created, opponent friend",
        f"Match {maker.id}: playing",
    ]
    assert breaker.token not in server.log


def test_a_full_disk_gives_unavailable_and_loses_nothing(own_server):
    server = own_server()
    maker, breaker = guessing(server)
    maker.next("meter")  # the limit would also keep the solver from starting
    process, guess = psutil.Process(server.process.pid), {"round": 1, "row": 1, "pegs": MISS}
    if hasattr(process, "rlimit"):  # Linux: no file may grow, as on a full disk
        process.rlimit(psutil.RLIMIT_FSIZE, (1, psutil.RLIM_INFINITY))
    else:
        pytest.skip("left out, since only Linux can limit a running process")
    assert breaker.refusal("guess", **guess) == "unavailable"
    assert http.post(f"{server.url}/api/v1/matches", json={"name": "A"}).status_code == 503
    assert http.get(f"{server.url}/healthz").status_code == 503
    process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
    assert http.get(f"{server.url}/healthz").status_code == 200
    assert maker.current()["rounds"][0]["rows"] == []
    assert len(breaker.do("guess", **guess)["rounds"][0]["rows"]) == 1
