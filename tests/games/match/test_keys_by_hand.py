"""Who places the keys, and how that changes hands."""

from games.protocol import incoming
from tests.client import MISS, Socket, age_rows, guessing


def test_the_maker_takes_the_keys_back_and_a_late_resend_undoes_nothing(server):
    maker, breaker = guessing(server)
    first = maker.current()["version"]
    second = maker.do("auto_keys", round=1, version=first)["version"]
    assert breaker.refusal("hand_keys", round=1) == "not_allowed"
    by_hand = maker.do("hand_keys", round=1, version=second)
    assert maker.do("hand_keys", round=1, version=second) == by_hand
    assert maker.refusal("auto_keys", round=1, version=first) == "stale"
    assert breaker.do("guess", round=1, row=1, pegs=MISS)["rounds"][0]["phase"] == "keying"
    maker.do("auto_keys", round=1)
    assert maker.refusal("hand_keys", round=1, version=second) == "stale"
    assert maker.current()["rounds"][0]["auto_keys"]


def test_the_round_is_still_the_first_argument():
    assert incoming.AutoKeys(2).round == incoming.HandKeys(2).round == 2


def test_the_breaker_waits_less_once_the_makers_last_socket_has_gone(server):
    maker, breaker = guessing(server)
    second_tab = Socket(server, maker.id, maker.token)
    second_tab.current()
    breaker.do("guess", round=1, row=1, pegs=MISS)
    age_rows(breaker, 6)
    maker.close()
    assert "30 seconds" in breaker.send("auto_keys", round=1)["message"]
    breaker.unread.clear()
    second_tab.close()
    breaker.next("presence", online=[breaker.seat])
    age_rows(breaker, 0)
    assert "5 seconds" in breaker.send("auto_keys", round=1)["message"]
    age_rows(breaker, 6)
    assert breaker.do("auto_keys", round=1)["rounds"][0]["rows"][0]["black"] == 1
