"""Who places the keys, and how that changes hands."""

from tests.client import MISS, Socket, guessing


def test_the_maker_takes_the_keys_back_and_a_late_resend_undoes_nothing(site):
    maker, breaker = guessing(site)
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


def test_the_breaker_waits_less_once_the_makers_last_socket_has_gone(site):
    maker, breaker = guessing(site)
    second_tab = Socket(site, maker.id, maker.token)
    second_tab.current()
    breaker.do("guess", round=1, row=1, pegs=MISS)
    sent_at = site.now
    site.now = sent_at + 6
    maker.close()
    assert "30 seconds" in breaker.send("auto_keys", round=1)["message"]
    breaker.sees_leave(second_tab.close)
    site.now = sent_at + 4
    assert "5 seconds" in breaker.send("auto_keys", round=1)["message"]
    site.now = sent_at + 6
    assert breaker.do("auto_keys", round=1)["rounds"][0]["rows"][0]["black"] == 1
