"""SIGTERM, at the worst moments."""

import json
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import pytest

from tests.client import MISS, TIMEOUT, guessing, lobby
from tests.reviews import finished_round, paused_solver
from tests.server import command_with


def test_busy_sockets_do_not_keep_it_running(own_server):
    server = own_server()
    matches = [guessing(server) for _ in range(8)]
    draft = json.dumps({"type": "draft", "round": 1, "row": 1, "pegs": MISS})
    for _, breaker in matches * 20:
        breaker.connection.send(draft)
    assert server.stop() == 0


@contextmanager
def stopping_with_a_request_in_hand(server):
    bystander, _ = lobby(server)
    path = f"/api/v1/matches/{finished_round(server)}"
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=TIMEOUT)) as client:
        client.request("GET", "/healthz")
        client.getresponse().read()
        with paused_solver(server):
            client.request("GET", path)
            for _ in range(2):  # by the second answer, the server has read the request too
                bystander.current()
            server.process.terminate()
            assert bystander.close_code() == 1001
        yield client
    assert server.wait_until_stopped() == 0
    assert " ERROR " not in server.log


def test_a_request_in_hand_gets_its_answer(own_server):
    server = own_server(command=command_with(LAST_ANSWER_SECONDS=TIMEOUT))
    with stopping_with_a_request_in_hand(server) as client:
        assert json.load(client.getresponse())["codes"] == 6720


def test_a_request_that_takes_too_long_is_dropped_quietly(own_server):
    server = own_server(command=command_with(LAST_ANSWER_SECONDS=0))
    with stopping_with_a_request_in_hand(server) as client, pytest.raises(ConnectionError):
        client.getresponse()
