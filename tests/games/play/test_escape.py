"""Escape between two people. `test_secret_spares` has what the others can't tell."""

import pytest

from scoring.keys import keys_for
from scoring.rules import Rules
from tests.client import (
    CODE,
    MISS,
    SPARE,
    Socket,
    clocks,
    get,
    guessing,
    http,
    playing,
    seated,
    ticking,
)
from tests.games.helpers import pass_time, settle
from tests.strategies import all_codes
from tests.visitor import Visitor

ESCAPE = {"escape": True}
UNFIT = [7, 6, 5, 4, 3]


def test_every_tab_of_the_maker_has_the_spare_and_everyone_the_escape(site):
    maker, breaker = guessing(site, rules=ESCAPE | {"keys": "automatic"})
    other_tab, spectator = Socket(site, maker.id, maker.token), Socket(site, maker.id)
    breaker.do("guess", round=1, row=1, pegs=MISS)
    for code, contradicts in ((UNFIT, [1]), (SPARE, [])):
        other_tab.current()
        other_tab.unread.clear()
        maker.do("spare", round=1, code=code)
        shown = {"code": code, "fits": not contradicts, "contradicts": contradicts}
        assert other_tab.next("state")["rounds"][0]["spare"] == shown
        assert maker.view["rounds"][0]["spare"] == shown

    assert breaker.view["rounds"][0]["escaped"] is None
    breaker.do("guess", round=1, row=2, pegs=CODE)
    for socket, code in ((maker, SPARE), (breaker, None), (spectator, None)):
        (round,) = socket.current()["rounds"]
        assert (round["escaped"], round["code"], round["spare"]) == (2, code, None)
        assert round["rows"][1] == {"pegs": CODE, "black": 3, "white": 2}


def test_a_spare_neither_stops_the_clock_nor_gives_it_back(site):
    maker, breaker = ticking(site, **ESCAPE)
    pass_time(site, 100)
    maker.do("spare", round=1, code=SPARE)
    pass_time(site, 100)
    assert clocks(breaker)[0]["time_left"] == 400
    pass_time(site, 401)
    assert breaker.current()["rounds"][0]["ending"] == "out_of_time"


def test_spares_make_no_command_stale_but_moves_still_do(site):
    maker, breaker = guessing(site, rules=ESCAPE)
    version = breaker.current()["version"]
    for code in (SPARE, UNFIT, MISS):
        maker.do("spare", round=1, code=code)
    assert breaker.refusal("call_off", version=version) is None
    assert maker.refusal("play_on", version=version) is None
    assert breaker.refusal("call_off", version=version) == "stale"


@pytest.mark.usefixtures("prompt_meter")
def test_after_an_escape_the_hint_the_meter_and_the_review_count_the_codes_that_fit(site):
    board = {"pegs": 3, "colours": 5}
    maker, breaker = playing(site, rules=ESCAPE | board | {"coach": "both", "keys": "automatic"})
    rows = miss, code, spare = (0, 0, 1), (0, 1, 2), (0, 1, 3)
    left = [all_codes(Rules(**board))]
    for pegs in rows:
        left.append([each for each in left[-1] if keys_for(each, pegs) == keys_for(spare, pegs)])
    counts = list(map(len, left))

    maker.do("set_code", round=1, code=code)
    maker.do("spare", round=1, code=spare)
    for row, pegs in enumerate([miss, code], 1):
        breaker.do("guess", round=1, row=row, pegs=pegs)
    breaker.do("hint", round=1, row=3)
    hint = breaker.next("hint")
    assert (hint["left"], tuple(hint["fits"]) in left[2]) == (counts[2], True)
    settle(site)
    assert maker.heard("meter")[-1]["left"] == counts[:3]

    breaker.do("guess", round=1, row=3, pegs=spare)
    review = get(site, f"{maker.id}/rounds/1/review").json()
    assert [review["codes"], *(row["left"] for row in review["rows"])] == counts
    assert [row["contradicts"] for row in review["rows"]] == [[], [], []]
    assert review["expert_rows"][-1]["pegs"] == list(spare)


@pytest.mark.parametrize("opponent", ["solo", "local"])
def test_alone_or_on_one_device_there_is_no_escape_nor_in_a_rematch(site, opponent):
    players = {"opponent": opponent, "name": "Ada"}
    players |= {"other_name": "Bo"} if opponent == "local" else {}
    refused = http.post(f"{site.url}/api/v1/matches", json=players | {"rules": ESCAPE})
    assert refused.json()["code"] == "bad_rules"
    page = Visitor(site).post("/", escape="on", **players)
    assert (page.status_code, "Escape needs a maker" in page.text) == (400, True)

    player = seated(site, **players)
    player.do("resign")
    assert player.refusal("rematch", rules=ESCAPE) == "bad_rules"
    assert player.refusal("rematch") is None


def test_a_friend_cannot_be_asked_to_wait(site):
    maker, _ = guessing(site, rules=ESCAPE)
    assert maker.refusal("let_play", round=1, row=1) == "not_allowed"
