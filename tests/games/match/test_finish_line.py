from tests.client import CODE, MISS, get, play_round, playing


def test_on_hole_22_the_view_has_the_line_at_row_8_until_that_row_is_played(site):
    maker, breaker = playing(site, rules={"keys": "automatic"})
    for number, misses in ((1, 0), (3, 4)):
        play_round(maker, breaker, number, [MISS] * misses + [CODE])
        breaker.do("set_code", round=number + 1, code=CODE)
        maker.do("give_up", round=number + 1)

    def lines():
        rounds = get(site, maker.id).json()["rounds"]
        return [(round["wins_by"], round["missed_line"]) for round in rounds]

    assert maker.view["players"][breaker.seat]["score"] == 22
    assert lines() == [(None, None)] * 4 + [(8, None)]
    play_round(maker, breaker, 5, [MISS] * 7)
    assert lines()[4] == (8, None)
    breaker.do("guess", round=5, row=8, pegs=MISS)
    assert lines()[4] == (None, 8)
