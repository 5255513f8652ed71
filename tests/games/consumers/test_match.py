import json

import pytest

from games import limits
from tests.client import (
    CODE,
    IN_PROCESS,
    MISS,
    Socket,
    create,
    guessing,
    lobby,
    play_match,
    playing,
)


def test_a_whole_match_reaches_players_and_spectator(site):
    maker, breaker = playing(site)
    spectator = Socket(site, maker.id)
    view = play_match(maker, breaker)
    assert (view["winner"], view["players"][breaker.seat]["score"]) == (breaker.seat, 36)
    seen = spectator.until(lambda view: view["phase"] == "over")
    assert seen == view | {"you": None}
    assert seen["rounds"][0]["code"] == CODE
    assert seen["rounds"][0]["rows"][0] == {"pegs": MISS, "black": 1, "white": 1}


def test_agreeing_on_other_rules(site):
    host, guest = lobby(site)
    view = guest.do("propose", proposal=1, preset="advanced", rules={"turns": "together"})
    assert [player["agreed"] for player in view["players"].values()] == [False, True]
    assert (view["rules"]["blanks"], view["replaced_rules"]["blanks"]) == (True, False)
    assert host.refusal("agree", proposal=1) == "stale"
    assert [r["phase"] for r in host.do("agree", proposal=2)["rounds"]] == ["coding", "coding"]


def test_the_coin_falls_both_ways(site):
    assert any(playing(site)[0].seat == "blue" for _ in range(40))
    assert any(playing(site)[0].seat == "red" for _ in range(40))


def test_every_bad_command_gets_its_error_and_changes_nothing(site):
    maker, breaker = guessing(site)
    before = breaker.current()
    for frame in ["", "{", "7", '{"type": "dance"}', "[" * 5000, b'{"type": "ping"}']:
        assert breaker.raw(frame)["code"] == "bad_message"
    row = {"round": 1, "row": 1}
    for socket, type, fields, code in [
        (breaker, "guess", {**row, "pegs": [True, 1, 2, 3, 4]}, "bad_message"),
        (breaker, "guess", {**row, "pegs": ["1", 1, 2, 3, 4]}, "bad_message"),
        (breaker, "guess", {**row, "pegs": MISS, "extra": 1}, "bad_message"),
        (breaker, "guess", row, "bad_message"),
        (breaker, "guess", {**row, "pegs": [0, 1]}, "bad_row"),
        (breaker, "guess", {**row, "pegs": [10**30, 1, 2, 3, 4]}, "bad_row"),
        (breaker, "guess", {"round": 1, "row": 2, "pegs": MISS}, "not_allowed"),
        (breaker, "guess", {"round": -1, "row": 1, "pegs": MISS}, "not_allowed"),
        (breaker, "auto_keys", {"round": 1}, "not_allowed"),
        (breaker, "propose", {"proposal": 1}, "not_allowed"),
        (maker, "guess", {**row, "pegs": CODE}, "not_allowed"),
        (maker, "give_up", {"round": 1}, "not_allowed"),
        (maker, "keys", {**row, "black": 0, "white": 0}, "not_allowed"),
        (maker, "set_code", {"round": 1, "code": MISS}, "stale"),
        (Socket(site, maker.id), "resign", {}, "not_allowed"),
    ]:
        assert socket.refusal(type, **fields) == code, (type, fields)
    assert breaker.current() == before


def test_a_resend_is_harmless_even_after_the_end(site):
    maker, breaker = guessing(site)
    second_tab = Socket(site, breaker.id, breaker.token)
    guess = {"round": 1, "row": 1, "pegs": MISS}
    for socket in (breaker, second_tab, breaker):
        socket.connection.send(json.dumps({"type": "guess", **guess}))
    assert {s.next("ok", ref=None)["version"] for s in (breaker, second_tab, breaker)} == {5}
    version = maker.do("resign")["version"]
    assert breaker.send("guess", **guess)["version"] == version
    assert breaker.refusal("guess", **guess | {"pegs": CODE}) == "stale"


def test_only_the_maker_hears_of_a_miscount(site):
    maker, breaker = guessing(site)
    breaker.do("guess", round=1, row=1, pegs=MISS)
    assert maker.refusal("keys", round=1, row=1, black=2, white=0) == "wrong_keys"
    assert breaker.heard("error") == []
    assert breaker.view["rounds"][0]["phase"] == "keying"
    assert maker.do("auto_keys", round=1)["rounds"][0]["rows"][0]["black"] == 1


def test_closing_one_of_two_tabs_keeps_a_player_online(site):
    host, guest = lobby(site)
    host.next("presence", online=["blue", "red"])
    tab = Socket(site, guest.id, guest.token)
    assert tab.next("presence")["online"] == ["blue", "red"]
    guest.close()
    host.current()
    assert Socket(site, host.id).next("presence")["online"] == ["blue", "red"]
    host.unread.clear()
    tab.close()
    assert host.next("presence")["online"] == ["blue"]


@pytest.mark.parametrize(
    ("wrong", "error", "close_code"),
    [
        ({"token": "wrong"}, "bad_token", 4401),
        ({"headers": {"Origin": "http://elsewhere.test"}}, "bad_origin", 4403),
        ({"headers": {"Origin": f"http://{IN_PROCESS}:1"}}, "bad_origin", 4403),
        ({"headers": {"Origin": "null"}}, "bad_origin", 4403),
        ({"match_id": "A" * 12}, "not_found", 4404),
        ({"match_id": "%00"}, "not_found", 4404),
        ({"match_id": "a/b"}, "not_found", 4404),
    ],
)
def test_a_refused_socket_is_told_why(site, wrong, error, close_code):
    socket = Socket(site, **{"match_id": create(site)["id"], **wrong})
    assert socket.next("error", "state")["code"] == error
    assert (socket.close_code(), socket.view) == (close_code, None)


def test_a_confirmed_move_outlasts_a_restart(site):
    maker, breaker = guessing(site)
    before = breaker.do("guess", round=1, row=1, pegs=MISS)
    site.restart()
    maker, breaker = (Socket(site, old.id, old.token) for old in (maker, breaker))
    assert breaker.current() == before
    assert maker.do("keys", round=1, row=1, black=1, white=1)["rounds"][0]["code"] == CODE


def test_a_ping_finds_a_change_that_was_never_pushed(site):
    host, _ = lobby(site)
    site.sql(f"UPDATE games_match SET version = 9, calling_off = 'red' WHERE id = '{host.id}'")
    assert host.send("ping")["version"] == 9
    assert host.view["calling_off"] == "red"


def test_a_message_that_is_too_long_closes_the_socket_and_the_next_is_not_read(site):
    maker, breaker = playing(site)
    breaker.connection.send(" " * (limits.LONGEST_MESSAGE + 1))
    breaker.connection.send('{"type": "resign"}')
    assert (breaker.next("error")["code"], breaker.close_code()) == ("too_large", 4413)
    assert maker.current()["phase"] == "playing"
