"""Commands that are on their way at the same time."""

import json

from tests.client import CODE, SPARE, playing

PAIRS = 5


def race_spares_and_rows(server, other_server=None):
    """In each round of a match, the maker sends a spare just as the breaker sends the code."""
    rules = {"escape": True, "scoring": "fewest", "pairs": PAIRS}
    maker, breaker = playing(server, other_server, rules=rules)
    for number in range(1, 2 * PAIRS + 1):
        version, ref = maker.do("set_code", round=number, code=CODE)["version"], f"race {number}"
        sent = [
            (maker, {"type": "spare", "code": SPARE}),
            (breaker, {"type": "guess", "row": 1, "pegs": CODE}),
        ]
        for socket, command in sent if number <= PAIRS else reversed(sent):
            socket.connection.send(json.dumps(command | {"round": number, "ref": ref}))
        kept, guessed = (socket.next("ok", "error", ref=ref) for socket in (maker, breaker))
        assert guessed["version"] == version + 1
        assert kept.get("code") in (None, "not_allowed")
        in_time = kept["type"] == "ok"
        for socket in (maker, breaker):
            round = socket.current()["rounds"][number - 1]
            outcome = round["escaped"], round["solved"], round["rows"][0]["black"]
            assert outcome == ((1, False, 3) if in_time else (None, True, 5))
            assert socket.view["version"] == version + 1
        if in_time:
            view = breaker.do("guess", round=number, row=2, pegs=SPARE)
            assert view["rounds"][number - 1]["solved"]
        maker, breaker = breaker, maker
