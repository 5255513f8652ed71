import asyncio

import pytest

from games.computer import pool
from scoring.keys import keys_for
from tests.client import CODE, MISS, Socket, clocks, guessing, playing, seated, ticking
from tests.games.helpers import pass_time
from tests.reviews import ask_without_waiting, finished_round
from tests.visitor import Visitor

COACHED = {"coach": "both", "keys": "automatic"}
YELLOWS = [5] * 5


def hint(socket, row, round=1, **more):
    socket.do("hint", round=round, row=row, **more)
    return socket.next("hint")


def test_a_hint_goes_to_its_seat_alone_and_counts_once_a_row_for_all(site):
    maker, breaker = guessing(site, rules=COACHED)
    spectator, other_tab = Socket(site, maker.id), Socket(site, maker.id, breaker.token)
    other_tab.until(bool)
    assert (hint(breaker, 1)["left"], breaker.view["rounds"][0]["hints"]) == (6720, 1)
    breaker.do("guess", round=1, row=1, pegs=YELLOWS)
    found, version = hint(breaker, 2), breaker.view["version"]
    assert (found["round"], found["row"], found["left"]) == (1, 2, 2520)
    (fact,) = found["facts"]
    assert fact == {"kind": "absent", "colour": 5, "because": [1], "steps": fact["steps"]}
    assert [step["rule"] for step in fact["steps"]] == ["few_keys"]
    assert keys_for(found["fits"], YELLOWS) == (0, 0)
    assert other_tab.next("hint", row=2) == found == hint(breaker, 2)
    assert hint(breaker, 2, known=[{"kind": "absent", "colour": 5}])["facts"] == []
    assert breaker.send("hint", round=1, row=1)["version"] == version  # a late resend
    for socket in (maker, spectator):
        assert socket.heard("hint") == []
        assert [socket.view["rounds"][0][name] for name in ("hints", "hinted")] == [2, [1, 2]]


def test_two_codes_that_gave_the_same_keys_get_the_same_frames(site):
    frames = []
    for code in (CODE, [3, 2, 1, 0, 4]):
        maker, breaker = playing(site, rules=COACHED)
        maker.do("set_code", round=1, code=code)
        for row, pegs in enumerate([MISS, [4] * 5, [7, 6, 5, 5, 4]], 1):
            breaker.do("guess", round=1, row=row, pegs=pegs)
        frames.append(hint(breaker, 4))
    assert frames[0] == frames[1]
    assert frames[0]["facts"]


@pytest.mark.parametrize("coach", ["nobody", "blue", "red", "both"])
def test_between_people_only_an_agreed_breaker_may_ask(site, coach):
    maker, breaker = guessing(site, rules={"coach": coach, "turns": "together"})
    breaker.do("set_code", round=2, code=CODE)
    for number, (own, friend) in enumerate([(breaker, maker), (maker, breaker)], 1):
        agreed = coach in (own.seat, "both")
        assert own.refusal("hint", round=number, row=1) == (None if agreed else "not_allowed")
        assert friend.refusal("hint", round=number, row=1) == "not_allowed"
        assert (own.seat in own.view["coached"]) == agreed
    assert Socket(site, maker.id).refusal("hint", round=1, row=1) == "not_allowed"
    assert maker.view["preset"] == "standard"


def test_a_hint_is_only_for_the_row_being_filled(site):
    maker, breaker = playing(site, rules={"coach": "both"})
    assert breaker.refusal("hint", round=1, row=1) == "not_allowed"
    maker.do("set_code", round=1, code=CODE)
    assert [breaker.refusal("hint", round=1, row=row) for row in (0, 2)] == ["not_allowed"] * 2
    breaker.do("guess", round=1, row=1, pegs=MISS)
    assert [breaker.refusal("hint", round=1, row=row) for row in (1, 2)] == ["stale", "not_allowed"]
    breaker.do("give_up", round=1)
    assert breaker.refusal("hint", round=1, row=2) == "not_allowed"
    assert breaker.refusal("hint", round=9, row=1) == "not_allowed"
    assert (breaker.heard("hint"), breaker.view["rounds"][0]["hints"]) == ([], 0)


def test_alone_or_against_the_computer_one_always_may(site):
    assert hint(seated(site, opponent="solo", preset="easy"), 1)["left"] == 360
    rules = {"turns": "together", "handicap": {"seat": "blue", "pegs": 3, "colours": 4}}
    own = seated(site, opponent="casual", rules=rules)
    (round,) = (each for each in own.until(bool)["rounds"] if each["breaker"] == "blue")
    own.until(lambda view: view["rounds"][round["number"] - 1]["phase"] == "guessing")
    assert (hint(own, 1, round["number"])["left"], own.view["coached"]) == (24, ["blue"])


@pytest.mark.parametrize("coach", ["blue", "red"])
def test_a_shared_device_asks_for_whoever_breaks(site, coach):
    device = Visitor(site)
    own = device.socket(device.start(opponent="local", other_name="Bo", tuned=1, coach=coach))
    for number in (1, 2):
        if own.do("set_code", round=number, code=CODE)["you"] == coach:
            assert hint(own, 1, number)["left"] == 6720
        else:
            assert own.refusal("hint", round=number, row=1) == "not_allowed"
        own.do("give_up", round=number)
    assert sum(round["hints"] for round in own.view["rounds"]) == 1


def test_a_hint_neither_withdraws_a_call_off_nor_stops_the_clock(site):
    maker, breaker = ticking(site, coach="both")
    maker.do("call_off")
    pass_time(site, 100)
    hint(breaker, 2)
    assert breaker.view["calling_off"] == maker.seat
    pass_time(site, 100)
    assert clocks(breaker)[0]["time_left"] == 400
    pass_time(site, 401)
    assert breaker.current()["rounds"][0]["ending"] == "out_of_time"


def test_a_hint_waits_for_no_review(site, monkeypatch):
    monkeypatch.setattr(pool.for_reviews().helper, "run", lambda *job: asyncio.Future())
    assert ask_without_waiting(site, finished_round(site)).status_code == 202
    assert hint(seated(site, opponent="solo"), 1)["left"] == 6720


def test_a_move_waits_for_no_hint_and_the_last_one_asked_for_follows(site):
    player = seated(site, opponent="solo")
    with site.paused_solver():
        player.do("hint", round=1, row=1)
        player.do("guess", round=1, row=1, pegs=YELLOWS)
        player.do("hint", round=1, row=2)
    assert player.next("hint", row=2)["left"] < 6720


def test_a_hint_that_finds_the_queue_full_is_not_counted(site):
    pool.for_coach().length = 0
    player = seated(site, opponent="solo")
    assert player.refusal("hint", round=1, row=1) == "unavailable"
    assert player.current()["rounds"][0]["hinted"] == []
