import pytest

from games.match import moves
from games.match.world import REAL
from games.protocol import incoming
from tests.client import (
    CODE,
    MISS,
    Socket,
    create,
    follow,
    http,
    lobby,
    playing,
    seated,
)
from tests.factories import WORLD, new_match


def test_a_rematch_keeps_the_tokens_and_swaps_the_first_breaker(site):
    maker, breaker = playing(site, preset="classic")
    assert maker.refusal("rematch") == "not_allowed"
    maker.do("resign")
    offered = maker.do("rematch", rules={"rows": 8})
    assert maker.do("rematch", rules={"rows": 8}) == offered
    assert breaker.do("rematch")["rematch"] is None
    rematch = breaker.do("rematch", rules={"rows": 8})["rematch"]
    assert maker.do("rematch", rules={"rows": 8})["rematch"] == rematch
    assert maker.refusal("rematch", preset="easy") == "stale"
    view = follow(site, maker, rematch).current()
    assert (view["phase"], view["rules"]["pegs"], view["rules"]["rows"]) == ("playing", 4, 8)
    assert view["you"] == view["rounds"][0]["breaker"] == maker.seat


def test_a_late_resend_does_not_redo_an_offer_that_was_turned_down(site):
    first, second = playing(site)
    for offer, turn_down in (("call_off", "play_on"), ("rematch", "no_rematch")):
        offered_at = first.current()["version"]
        declined_at = first.do(offer, version=offered_at)["version"]
        assert first.do(offer, version=offered_at)["version"] == declined_at
        second.do(turn_down, version=declined_at)
        assert first.refusal(offer, version=offered_at) == "stale"
        first.do(offer)
        assert second.refusal(turn_down, version=declined_at) == "stale"
        # One change behind is no resend: it crossed with the other's, and still counts.
        view = second.do(offer, version=second.current()["version"] - 1)
    assert (view["ending"], bool(view["rematch"])) == ("called_off", True)


def test_a_proposal_that_lost_its_place_stays_stale_in_play(site):
    host, guest = lobby(site)
    guest.do("propose", proposal=1, preset="advanced")
    host.do("agree", proposal=2)
    assert guest.refusal("propose", proposal=1, preset="advanced") is None
    assert host.refusal("propose", proposal=1, preset="classic") == "stale"
    assert host.refusal("propose", proposal=2, preset="classic") == "not_allowed"


def test_either_player_may_leave_a_lobby(site):
    for leaver in (0, 1):
        players = lobby(site)
        assert Socket(site, players[0].id).refusal("leave") == "not_allowed"
        view = players[leaver].do("leave")
        assert (view["phase"], view["ending"], view["winner"]) == ("over", "cancelled", "nobody")
        assert [socket.do("leave")["version"] for socket in players] == [view["version"]] * 2
        assert players[1].refusal("agree", proposal=1) == "not_allowed"
    assert playing(site)[0].refusal("leave") == "not_allowed"


def test_only_an_untaken_invitation_can_be_cancelled(site):
    match = create(site)
    assert Socket(site, match["id"], match["token"]).do("cancel")["ending"] == "cancelled"
    late = http.post(f"{site.url}/api/v1/matches/{match['id']}/join", json={"name": "Bo"})
    assert (late.status_code, late.json()["code"]) == (409, "not_allowed")
    assert lobby(site)[0].refusal("cancel") == "not_allowed"


@pytest.mark.parametrize(
    ("row", "holes"), list(enumerate([12, 12, 12, 12, 10, 10, 8, 8, 6, 6, 4, 4], 1))
)
def test_a_solved_round_advances_its_breaker_by_its_row(row, holes):
    state = moves.seat_guest(new_match(keys="automatic"), "Bo", 1, WORLD)
    [round] = state.match.rounds
    state = moves.apply(state, round.maker, incoming.SetCode(1, tuple(CODE)), WORLD)
    for number, pegs in enumerate([MISS] * (row - 1) + [CODE], 1):
        state = moves.apply(state, round.breaker, incoming.Guess(1, number, tuple(pegs)), WORLD)
    assert (state.match.score(round.breaker), state.match.score(round.maker)) == (holes, 0)


def test_a_real_servers_coin_falls_both_ways():
    assert {moves.toss_coin(REAL.chance) for _ in range(100)} == {"blue", "red"}


def test_a_computer_agrees_at_once_to_call_a_match_off(site):
    player = seated(site, opponent="casual")
    player.until(lambda view: view["rounds"])
    assert player.do("call_off")["ending"] == "called_off"
