"""Ending a match that the other player has abandoned."""

import pytest

from games.protocol import incoming
from tests.client import CODE, MISS, get, guessing, lobby, play_round, playing, seated
from tests.games.friends.players import DAY, Player, two_friends
from tests.visitor import words

WEEK = 7 * DAY


def may_lapse(*sockets):
    return [get(each.server, each.id, each.token).json()["may_lapse"] for each in sockets]


@pytest.mark.sql
def test_the_waiting_player_may_after_seven_days(site):
    maker, breaker = playing(site)
    site.now += WEEK - 1
    assert (breaker.refusal("lapse"), may_lapse(breaker)) == ("not_allowed", [False])
    site.now += 1
    assert (maker.refusal("lapse"), may_lapse(maker, breaker)) == ("not_allowed", [False, True])
    assert not get(site, maker.id).json()["may_lapse"]
    view = breaker.do("lapse")
    assert (view["ending"], view["winner"], view["may_lapse"]) == ("lapsed", "nobody", False)
    assert breaker.do("lapse")["version"] == view["version"]


def test_only_the_other_players_move_restarts_the_wait(site):
    ada, bo = playing(site, rules={"turns": "together", "keys": "automatic"})
    bo.do("set_code", round=2, code=CODE)
    ada.do("set_code", round=1, code=CODE)
    site.now += WEEK - 1
    ada.do("guess", round=2, row=1, pegs=CODE)
    ada.do("call_off")
    ada.do("chat", text="Still there?")
    site.restart()
    site.now += 1
    assert may_lapse(ada, bo) == [True, False]
    Player(site, cookie=bo.token).move(bo.id, incoming.Guess(1, 1, tuple(MISS)))
    site.now += WEEK - 1
    assert may_lapse(ada) == [False]
    site.now += 1
    assert may_lapse(ada) == [True]


def test_a_move_is_owed_only_from_when_it_fell_due(site):
    maker, breaker = guessing(site)
    site.now += WEEK
    breaker.do("guess", round=1, row=1, pegs=MISS)
    assert may_lapse(maker, breaker) == [False, False]


def test_a_lobby_lapses_but_no_match_without_a_person_who_owes_a_move(site):
    host, _ = lobby(site)
    finished = playing(site)
    finished[0].do("resign")
    finished[0].do("rematch")
    with site.paused_solver():
        others = [seated(site, opponent=kind) for kind in ("friend", "solo", "casual")]
        site.now += WEEK
        assert {each.refusal("lapse") for each in (*others, finished[0])} == {"not_allowed"}
    assert host.do("lapse")["ending"] == "lapsed"


@pytest.mark.sql
def test_from_home_and_with_no_mark_in_the_tally_or_the_means(site):
    ada, bo, first = two_friends(site)
    match_id = ada.meet(bo)
    if ada.steps() == ["move"]:
        ada, bo = bo, ada
    maker, breaker = bo.socket(match_id), ada.socket(match_id)
    play_round(maker, breaker, 1)
    breaker.do("set_code", round=2, code=CODE)

    def record():
        page = ada.reads(f"/friends/{first}/")
        figures = page[page.index("Standard", page.index("first match")) :]
        means = figures[figures.index("Mean rows") : figures.index("Your matches")]
        return ada.friend.tally, means, words(ada.get(f"/m/{first}/rivalry").text)

    before, lapse = record(), f"/m/{match_id}/lapse"
    assert (lapse in ada.get("/").text, ada.post(lapse).status_code) == (False, 409)
    site.now += WEEK
    assert lapse in ada.get("/").text
    replies = [player.post(lapse).status_code for player in (Player(site), bo, ada, ada)]
    assert replies == [409, 409, 302, 302]
    assert (record(), ada.steps(), bo.steps()) == (before, [], [])
