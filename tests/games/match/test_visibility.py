"""Two codes that earn the same keys must look the same to the breaker and to a spectator."""

import json
import re

import pytest

from tests.client import Socket, get, http, playing

CODES = [0, 1, 2, 3, 4], [0, 1, 2, 4, 3]
GUESSES = [[0, 1, 5, 6, 7], [3, 4, 0, 5, 5]]
KEYS = [{"black": 2, "white": 0}, {"black": 0, "white": 3}]


def transcript(site, code, keys):
    """All that arrives, in a match where red makes the code."""
    maker, breaker = playing(site, rules={"keys": keys})
    while maker.seat != "red":
        maker, breaker = playing(site, rules={"keys": keys})
    spectator = Socket(site, maker.id)
    for socket in (breaker, spectator):
        socket.next("presence", online=["blue", "red"])
        socket.current()
        socket.frames.clear()
    maker.do("set_code", round=1, code=code)
    for row, pegs in enumerate(GUESSES, 1):
        breaker.do("guess", round=1, row=row, pegs=pegs)
        for snoop in (breaker, spectator):
            for candidate in CODES:
                assert snoop.refusal("set_code", round=1, code=candidate) == "not_allowed"
            for answer in KEYS:
                assert snoop.refusal("keys", round=1, row=row, **answer) == "not_allowed"
        if keys == "by_hand":
            maker.do("keys", round=1, row=row, **KEYS[row - 1])
    breaker.current(), spectator.current()
    replies = [get(site, maker.id, token).text for token in (breaker.token, None)]
    replies.append(get(site, f"{maker.id}/rounds/1/review", breaker.token).text)
    page = http.get(f"{site.url}/m/{maker.id}/").text
    text = "\n".join([json.dumps([breaker.frames, spectator.frames]), *replies, page])
    text = re.sub(r'value="\w{64}"|"waited": ?\d+', "", text)  # the CSRF token and the clock
    return text.replace(maker.id, "ID")


@pytest.mark.parametrize("keys", ["by_hand", "automatic"])
def test_nothing_but_the_keys_depends_on_the_code(site, keys):
    first, second = (transcript(site, code, keys) for code in CODES)
    assert first == second
    assert '"black": 0, "white": 3' in first


def test_each_maker_sees_only_their_own_code(site):
    first, second = playing(site, rules={"turns": "together"})
    first.do("set_code", round=1, code=CODES[0])
    second.do("set_code", round=2, code=CODES[1])
    assert [r["code"] for r in first.current()["rounds"]] == [CODES[0], None]
    assert [r["code"] for r in second.current()["rounds"]] == [None, CODES[1]]
    first.do("resign")
    assert [r["code"] for r in get(site, first.id).json()["rounds"]] == list(CODES)
