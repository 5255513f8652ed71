import json
import socket

import pytest
from websockets.frames import Frame, Opcode

from tests.client import CODE, Socket, create, guessing, http, lobby, play_match, playing
from tests.server import Server, command_within, copy_prepared


@pytest.fixture(scope="module")
def limited(tmp_path_factory, prepared_folder):
    """Tests pose as different clients through the header that a tunnel adds."""
    data = copy_prepared(prepared_folder, tmp_path_factory.mktemp("limited"))
    with Server(data, "--public-url", "http://play.test", MASTERMIND_RATE_LIMITS="on") as server:
        yield server
    assert "Traceback" not in server.log, server.log


def posing_as(name):
    return {"X-Forwarded-For": name}


def raw_socket(server, match_id, token):
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    raw.settimeout(30)
    raw.connect(("127.0.0.1", server.port))
    raw.sendall(
        f"GET /ws/v1/matches/{match_id} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
        f"Connection: Upgrade\r\nSec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n"
        f"X-Forwarded-For: raw\r\nAuthorization: Bearer {token}\r\n\r\n".encode()
    )
    assert raw.recv(12) == b"HTTP/1.1 101"
    return raw


def test_socket_message_sizes(server):
    host, guest = lobby(server)
    assert host.raw('{"type": "ping"}'.ljust(16 * 1024))["type"] == "ok"
    assert host.raw("é" * (8 * 1024 + 1))["code"] == "too_large"
    assert host.close_code() == 4413
    guest.connection.send(["x" * 1024] * 65)
    assert guest.close_code() == 1009


@pytest.mark.parametrize(
    "start",
    [
        b"Content-Length: 5000000000\r\n\r\n",
        b"Content-Length: 65537\r\nExpect: 100-continue\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n" + (b"400\r\n" + b"x" * 1024 + b"\r\n") * 65,
    ],
    ids=["announced", "expecting", "chunked"],
)
def test_a_large_body_is_refused_before_it_has_arrived(server, start):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as raw:
        raw.sendall(b"POST /api/v1/matches HTTP/1.1\r\nHost: 127.0.0.1\r\n" + start)
        head, _, body = raw.recv(4096).partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 413")
    assert json.loads(body)["code"] == "too_large"


def test_an_ordinary_client_reads_that_refusal(server):
    url = f"{server.url}/api/v1/matches"
    assert http.post(url, content=b'{"name": "A"}'.ljust(64 * 1024)).status_code == 201
    assert http.post(url, content=b" " * 3_000_000).json()["code"] == "too_large"


def test_a_flood_is_refused_and_other_matches_play_on(limited):
    match = create(limited)
    flooder = Socket(limited, match["id"], match["token"], posing_as("flooder"))
    flooder.current()
    for ref in range(600):
        flooder.connection.send(json.dumps({"type": "ping", "ref": ref}))
    players = playing(limited)
    assert play_match(*players)["winner"] == players[1].seat
    assert flooder.next("error")["code"] == "rate_limited"
    flooder.next("ok", "error", ref=599)  # each has its reply, and the socket is still open


def test_a_sender_that_never_stops_is_read_no_faster_than_it_is_answered(limited):
    match = create(limited)
    frames = Frame(Opcode.TEXT, b"x" * 100).serialize(mask=True) * 1000
    marker = Frame(Opcode.PING, b"read this far").serialize(mask=True)  # echoed as soon as read
    with raw_socket(limited, match["id"], match["token"]) as raw:
        raw.sendall(frames + marker)
        heard = b""
        while b"read this far" not in heard:
            more = raw.recv(65536)
            assert more
            heard += more
    assert heard.partition(b"read this far")[0].count(b'"error"') > 850


def test_a_reader_that_never_reads_is_dropped(server):
    maker, breaker = guessing(server)
    for _ in range(100):
        maker.do("chat", text="🂡" * 300)
    breaker.close()
    maker.next("presence", online=[maker.seat])
    maker.unread.clear()
    with raw_socket(server, breaker.id, breaker.token):
        maker.next("presence", online=["blue", "red"])
        for _ in range(200):  # each sends the whole chat to both, some 120 KB
            breaker_again = Socket(server, maker.id, breaker.token)
            breaker_again.do("chat", text="x")
            breaker_again.do("forget")
            breaker_again.close()
            maker.unread.clear()
            maker.frames.clear()
            if Socket(server, maker.id).next("presence")["online"] == [maker.seat]:
                return
    pytest.fail("the server went on buffering")


def test_sockets_are_capped_below_the_open_file_limit(own_server):
    server = own_server(command=command_within("NOFILE", 120))
    maker, breaker = guessing(server)
    for _ in range(58):
        Socket(server, maker.id).next("state")
    assert Socket(server, maker.id).next("error")["code"] == "unavailable"
    assert breaker.do("guess", round=1, row=1, pegs=CODE)["rounds"][0]["solved"]


@pytest.mark.parametrize("header", [b"Daphne-Root-Path", b"Sec-WebSocket-Protocol"])
def test_headers_that_daphne_misreads_are_harmless(server, header):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as raw:
        raw.sendall(
            b"GET /ws/v1/matches/x HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\n"
            b"Connection: Upgrade\r\n"
            b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
            + header
            + b": \xe9\r\n\r\n"
        )
        assert raw.recv(12) == b"HTTP/1.1 101"
