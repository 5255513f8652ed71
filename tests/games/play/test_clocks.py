"""Timed matches on a real server. Game time is moved on in the database, so nobody waits for it."""

import json
import time

import pytest

from games.storage.game_time import OUTAGE_SECONDS
from scoring.clock import GRACE
from tests.client import (
    CODE,
    MISS,
    Socket,
    clocks,
    eventually,
    follow,
    get,
    guessing,
    join,
    page,
    pass_time,
    playing,
    seated,
    ticking,
)
from tests.visitor import Visitor

TIMED = {"clock": 600, "keys": "automatic"}


def first(view):
    return view["rounds"][0]


def let_pass(socket, seconds):
    """Returns once that socket's process has noticed."""
    _, witness = ticking(socket.server, clock=3600)
    more = seconds + OUTAGE_SECONDS  # a busy machine's stall may be taken back as an outage
    pass_time(socket.server, more)
    eventually(lambda: clocks(witness)[0]["time_left"] <= 3600 - more)
    witness.do("resign")


def test_a_flag_falls_on_time_with_nobody_connected(server):
    """The one test in real time."""
    player = seated(server, opponent="solo", rules={"clock": 5})
    assert first(player.current())["time_left"] == 5
    sent = time.monotonic()
    player.do("guess", round=1, row=1, pegs=[7] * 5)
    player.close()
    ending = f"SELECT ending FROM games_round WHERE match_id = '{player.id}'"
    eventually(lambda: server.sql(ending) == [("out_of_time",)])
    assert 5 <= time.monotonic() - sent < 15  # how soon after zero is in test_deadlines.py
    view = get(server, player.id).json()
    assert (view["winner"], first(view)["time_left"], len(first(view)["code"])) == ("nobody", 0, 5)


def test_a_fallen_flag_reaches_everyone_and_play_goes_on(server):
    maker, breaker = ticking(server)
    spectator = Socket(server, maker.id)
    pass_time(server, 600 + GRACE)
    for socket in (maker, breaker, spectator):
        over, opened = socket.until(lambda view: first(view)["ending"])["rounds"]
        assert (over["ending"], over["score"], over["code"]) == ("out_of_time", 0, CODE)
        assert (over["time_left"], opened["time_left"]) == (0, 600)
    assert breaker.refusal("guess", round=1, row=2, pegs=CODE) == "not_allowed"
    breaker.do("guess", round=1, row=1, pegs=MISS)  # a resend
    assert get(server, f"{maker.id}/rounds/1/review").status_code == 200
    breaker.do("set_code", round=2, code=CODE)


def test_the_clock_stands_until_row_1_has_its_keys_and_whenever_keys_are_owed(server):
    maker, breaker = guessing(server, rules={"clock": 600})
    let_pass(breaker, 700)
    assert first(breaker.do("guess", round=1, row=1, pegs=MISS))["time_left"] == 600
    let_pass(breaker, 700)
    assert clocks(breaker) == [{"number": 1, "time_left": 600, "claim_in": None}]
    maker.do("keys", round=1, row=1, black=1, white=1)
    let_pass(breaker, 100)
    left = first(breaker.do("guess", round=1, row=2, pegs=MISS))["time_left"]
    assert 400 < left <= 500
    let_pass(breaker, 700)
    assert clocks(breaker)[0]["time_left"] == left


def test_a_ping_a_new_socket_the_api_and_the_page_all_tell_the_time_as_it_is_now(server):
    maker, breaker = ticking(server)
    version = breaker.view["version"]
    let_pass(breaker, 100)
    breaker.current()
    told, answered = breaker.frames[-2:]
    assert (told["type"], told["version"], answered["type"]) == ("clocks", version, "ok")
    spectator = Socket(server, maker.id).current()
    for view in (told, spectator, get(server, maker.id).json(), Visitor(server).view(maker.id)):
        assert view["version"] == version
        assert 400 < first(view)["time_left"] <= 500


def test_a_match_without_a_clock_has_no_times_and_waits_for_ever(server):
    _, breaker = playing(server)
    let_pass(breaker, 3000)
    assert breaker.refusal("claim") == "not_allowed"
    assert breaker.heard("clocks") == []
    assert (first(breaker.view)["time_left"], first(breaker.view)["claim_in"]) == (None, None)


def test_a_claim_and_the_rematch_after_it(server):
    maker, breaker = players = playing(server, rules=TIMED)
    assert 500 < first(breaker.view)["claim_in"] <= 600
    assert breaker.refusal("claim") == "not_allowed"
    let_pass(breaker, 601)
    assert clocks(maker)[0]["claim_in"] == 0
    for socket in (maker, Socket(server, maker.id)):
        assert socket.refusal("claim") == "not_allowed"
    view = breaker.do("claim")
    assert (view["winner"], view["ending"]) == (breaker.seat, "abandoned")
    assert breaker.do("claim") == view
    assert maker.refusal("set_code", round=1, code=CODE) == "not_allowed"
    rematch = [socket.do("rematch") for socket in players][-1]["rematch"]
    waiting = follow(server, maker, rematch)
    assert 500 < first(waiting.current())["claim_in"] <= 600
    assert waiting.refusal("claim") == "not_allowed"


def test_a_clock_is_negotiated_and_the_lobby_is_not_timed(server):
    host = seated(server)
    guest = Socket(server, host.id, join(server, host.id)["token"])
    assert guest.refusal("propose", proposal=1, rules={"clock": 4}) == "bad_rules"
    assert guest.do("propose", proposal=1, rules={"clock": 600})["preset"] == "standard"
    let_pass(guest, 700)
    assert guest.refusal("claim") == "not_allowed"
    assert 500 < first(host.do("agree", proposal=2))["claim_in"] <= 600


@pytest.mark.parametrize("headers", [{}, {"Accept": "application/json"}], ids=["form", "script"])
def test_the_timed_pace_of_the_form_starts_when_the_guest_accepts(server, headers):
    host = Visitor(server)
    match_id = host.start(paced=1, turns="timed", minutes=10)
    Visitor(server, **headers).post(f"/m/{match_id}/join", name="Bo", agree=1)
    view = host.view(match_id)
    assert view["rules"].items() >= (TIMED | {"turns": "together"}).items()
    assert [500 < round["claim_in"] <= 600 for round in view["rounds"]] == [True, True]


def test_a_tie_goes_to_whoever_used_less_time(server):
    fast, slow = ticking(server, scoring="fewest")
    let_pass(slow, 100)
    slow.do("guess", round=1, row=2, pegs=CODE)
    slow.do("set_code", round=2, code=CODE)
    fast.do("guess", round=2, row=1, pegs=MISS)
    assert fast.do("guess", round=2, row=2, pegs=CODE)["winner"] == fast.seat


def test_the_computer_loses_no_time_and_plays_on_after_a_flag(server):
    rules = {"clock": 600, "turns": "together"}
    player = seated(server, opponent="steady", rules=rules)
    own, its = sorted(player.current()["rounds"], key=lambda round: round["breaker"] != "blue")
    assert its["claim_in"] is None
    player.do("set_code", round=its["number"], code=CODE)
    view = player.until(lambda view: {r["phase"] for r in view["rounds"]} == {"over", "guessing"})
    assert view["rounds"][its["number"] - 1]["time_left"] == 600
    player.do("guess", round=own["number"], row=1, pegs=[7] * 5)
    pass_time(server, 601)
    view = player.until(lambda view: "guessing" in [r["phase"] for r in view["rounds"][2:]])
    assert view["rounds"][own["number"] - 1]["ending"] == "out_of_time"
    assert player.refusal("claim") == "not_allowed"


def test_rules_that_were_stored_without_a_clock_or_a_handicap_play_on(server):
    maker, breaker = playing(server)
    old = {k: v for k, v in maker.view["rules"].items() if k not in ("clock", "handicap")}
    rules, offers = json.dumps(old), json.dumps([{"by": maker.seat, "rules": old}])
    for table in ("games_proposal", "games_round"):
        server.sql(f"UPDATE {table} SET rules = '{rules}' WHERE match_id = '{maker.id}'")
    reload = f"version = version + 1 WHERE id = '{maker.id}'"
    server.sql(f"UPDATE games_match SET rules = '{rules}', {reload}")
    maker.do("set_code", round=1, code=CODE)
    assert first(breaker.do("give_up", round=1))["time_left"] is None
    breaker.do("resign")
    assert "<td>13.0</td>" in page(server, f"/m/{maker.id}/rivalry", maker)
    assert maker.id in page(server, "/", maker)
    server.sql(f"UPDATE games_match SET rematch_offers = '{offers}', {reload}")
    assert breaker.do("rematch")["rematch"]


def test_a_restart_is_not_charged(own_server):
    server = own_server()
    maker, breaker = ticking(server)
    eventually(lambda: server.sql("SELECT 1 FROM games_gametime WHERE taken_at IS NOT NULL"))
    server.kill()
    server.sql("UPDATE games_gametime SET taken_at = taken_at - 3600")  # down for an hour
    [(stopped_at,)] = server.sql("SELECT reading FROM games_gametime")
    [(since,)] = server.sql("SELECT clock_since FROM games_round")
    server.start()
    breaker = follow(server, breaker, breaker.id)
    assert 500 < first(breaker.current())["time_left"] <= 600.01 - max(0, stopped_at - since)
    pass_time(server, 601 + OUTAGE_SECONDS)
    assert follow(server, maker, maker.id).until(lambda view: first(view)["ending"])
