from tests.client import Socket, guessing


def test_only_the_maker_sees_the_meter(server):
    maker, breaker = guessing(server, rules={"keys": "automatic"})
    spectator = Socket(server, maker.id)
    maker.next("meter", round=1, left=[6720])
    breaker.do("guess", round=1, row=1, pegs=[0, 1, 2, 4, 3])
    maker.next("meter", left=[6720, 10])
    assert Socket(server, maker.id, maker.token).next("meter")["left"] == [6720, 10]
    assert breaker.heard("meter") == spectator.heard("meter") == []
