from tests.client import (
    Socket,
    create,
    follow,
    http,
    lobby,
    playing,
)


def test_a_rematch_keeps_the_tokens_and_swaps_the_first_breaker(server):
    maker, breaker = playing(server, preset="classic")
    assert maker.refusal("rematch") == "not_allowed"
    maker.do("resign")
    offered = maker.do("rematch", rules={"rows": 8})
    assert maker.do("rematch", rules={"rows": 8}) == offered
    assert breaker.do("rematch")["rematch"] is None
    rematch = breaker.do("rematch", rules={"rows": 8})["rematch"]
    assert maker.do("rematch", rules={"rows": 8})["rematch"] == rematch
    assert maker.refusal("rematch", preset="easy") == "stale"
    view = follow(server, maker, rematch).current()
    assert (view["phase"], view["rules"]["pegs"], view["rules"]["rows"]) == ("playing", 4, 8)
    assert view["you"] == view["rounds"][0]["breaker"] == maker.seat


def test_a_late_resend_does_not_redo_an_offer_that_was_turned_down(server):
    first, second = playing(server)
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


def test_a_proposal_that_lost_its_place_stays_stale_in_play(server):
    host, guest = lobby(server)
    guest.do("propose", proposal=1, preset="advanced")
    host.do("agree", proposal=2)
    assert guest.refusal("propose", proposal=1, preset="advanced") is None
    assert host.refusal("propose", proposal=1, preset="classic") == "stale"
    assert host.refusal("propose", proposal=2, preset="classic") == "not_allowed"


def test_either_player_may_leave_a_lobby(server):
    for leaver in (0, 1):
        players = lobby(server)
        assert Socket(server, players[0].id).refusal("leave") == "not_allowed"
        view = players[leaver].do("leave")
        assert (view["phase"], view["ending"], view["winner"]) == ("over", "cancelled", "nobody")
        assert [socket.do("leave")["version"] for socket in players] == [view["version"]] * 2
        assert players[1].refusal("agree", proposal=1) == "not_allowed"
    assert playing(server)[0].refusal("leave") == "not_allowed"


def test_only_an_untaken_invitation_can_be_cancelled(server):
    match = create(server)
    assert Socket(server, match["id"], match["token"]).do("cancel")["ending"] == "cancelled"
    late = http.post(f"{server.url}/api/v1/matches/{match['id']}/join", json={"name": "Bo"})
    assert (late.status_code, late.json()["code"]) == (409, "not_allowed")
    assert lobby(server)[0].refusal("cancel") == "not_allowed"
