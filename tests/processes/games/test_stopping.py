"""SIGTERM and SIGKILL, at the worst moments."""

import json
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import psutil
import pytest

from games.storage.game_time import OUTAGE_SECONDS
from tests.client import (
    MISS,
    SPARE,
    TIMEOUT,
    Socket,
    eventually,
    get,
    guessing,
    lobby,
    pass_time,
    seated,
    ticking,
)
from tests.reviews import finished_round, paused_solver
from tests.server import command_with


@contextmanager
def stopping_with_a_request_in_hand(server):
    """The request waits for a helper, which is frozen until the block ends."""
    bystander, _ = lobby(server)
    busy = [guessing(server)[1] for _ in range(8)]
    path = f"/api/v1/matches/{finished_round(server)}"
    draft = json.dumps({"type": "draft", "round": 1, "row": 1, "pegs": MISS})
    client = HTTPConnection("127.0.0.1", server.port, timeout=TIMEOUT)
    with closing(client), paused_solver(server) as helpers:
        client.request("GET", "/healthz")
        client.getresponse().read()
        client.request("GET", path)
        for _ in range(2):  # by the second answer, the server has read the request too
            bystander.current()
        for breaker in busy * 20:
            breaker.connection.send(draft)
        server.process.terminate()
        assert bystander.close_code() == 1001
        yield client, helpers
        assert server.wait_until_stopped() == 0
        assert not any(helper.is_running() for helper in helpers)
    assert " ERROR " not in server.log


def test_a_request_in_hand_gets_its_answer_and_busy_sockets_hold_nothing_up(own_server):
    server = own_server(command=command_with(LAST_ANSWER_SECONDS=TIMEOUT))
    with stopping_with_a_request_in_hand(server) as (client, helpers):
        for helper in helpers:
            helper.resume()
        assert json.load(client.getresponse())["codes"] == 6720


def test_a_request_that_takes_too_long_is_dropped_quietly_with_its_frozen_helper(own_server):
    server = own_server(command=command_with(LAST_ANSWER_SECONDS=0))
    with stopping_with_a_request_in_hand(server) as (client, _), pytest.raises(ConnectionError):
        client.getresponse()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_kill_loses_no_move_or_spare_charges_no_clock_and_the_computer_plays_on(own_server):
    server = own_server()
    maker, breaker = ticking(server, escape=True)
    eventually(lambda: server.sql("SELECT 1 FROM games_gametime WHERE taken_at IS NOT NULL"))
    player = seated(server, opponent="expert", preset="extreme", rules={"turns": "together"})
    number = next(r["number"] for r in player.current()["rounds"] if r["maker"] == "blue")
    maker.next("meter")  # so a helper is running
    player.do("set_code", round=number, code=[9, 9, 9, 0, 0, 1, 2])
    before = breaker.do("guess", round=1, row=2, pegs=MISS)["rounds"][0]
    helpers = psutil.Process(server.process.pid).children(recursive=True)
    maker.do("spare", round=1, code=SPARE)
    server.kill()
    server.sql("UPDATE games_gametime SET taken_at = taken_at - 3600")  # down for an hour
    server.start()

    after = get(server, breaker.id).json()["rounds"][0]
    assert (after["rows"], after["ending"]) == (before["rows"], None)
    assert after["time_left"] > 300
    makers = get(server, maker.id, maker.token).json()
    assert makers["rounds"][0]["spare"] == {"code": SPARE, "fits": True, "contradicts": []}
    assert makers["version"] == breaker.view["version"]
    pass_time(server, 601 + OUTAGE_SECONDS)
    ending = f"SELECT ending FROM games_round WHERE match_id = '{breaker.id}' AND number = 1"
    eventually(lambda: server.sql(ending) == [("out_of_time",)])  # with nobody connected
    Socket(server, breaker.id, breaker.token).do("set_code", round=2, code=MISS)

    Socket(server, player.id).until(lambda view: view["rounds"][number - 1]["solved"])
    eventually(lambda: all(map(has_ended, helpers)))
