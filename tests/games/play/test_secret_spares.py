"""Until an escape, nothing that anyone but the maker gets depends on a spare."""

import re
from random import Random

import pytest

from games import runtime
from games.models import Match
from scoring.keys import keys_for
from tests.client import CODE, MISS, SPARE, Socket, close_sockets, get, guessing
from tests.games.helpers import pass_time, settle
from tests.games.play.test_seat_requests import let_in
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("prompt_meter")

UNFIT = [7, 6, 5, 4, 3]
ROWS = [MISS, [5] * 5, [0, 1, 5, 6, 7], [6, 6, 7, 7, 0]]  # SPARE fits them all


def commands(chance, maker, breaker):
    """For round 1, in any order. Some will be refused."""
    view = maker.current()
    rows, seen = view["rounds"][0]["rows"], {"version": view["version"] - chance.randrange(3)}
    row = {"round": 1, "row": len(rows) + 1}
    keys = keys_for(CODE, rows[-1]["pegs"])._asdict()
    return [
        (breaker, "guess", row | {"pegs": chance.choice(ROWS)}),
        (maker, "keys", {"round": 1, "row": len(rows), **keys}),
        (breaker, "draft", row | {"pegs": MISS}),
        (breaker, "hint", row),
        (breaker, "chat", {"text": "Well?"}),
        (breaker, "visibility", {"hidden": chance.random() < 0.5}),
        (breaker, "call_off", seen),
        (maker, "play_on", seen),
        (maker, "auto_keys", {"round": 1, **seen}),
        (breaker, "spare", {"round": 1, "code": SPARE}),
        (breaker, "spare", {"round": 2, "code": chance.choice([SPARE, UNFIT])}),
    ]


def stream(frame):
    """The meter and the hints each come in their own time."""
    return frame["type"] if frame["type"] in ("meter", "hint") else ""


def transcript(site, rules, seed, with_spares):
    """All that the breaker and a spectator get, with or without a spare before each command."""
    runtime.world().chance.seed(seed)
    chance, views = Random(seed), []
    maker, breaker = guessing(site, rules={"escape": True, "coach": "both", **rules})
    breaker.send("set_code", round=2, code=CODE)
    breaker.do("guess", round=1, row=1, pegs=MISS)
    maker.send("keys", round=1, row=1, black=1, white=1)
    settle(site)
    others = [breaker, Socket(site, maker.id)]
    for socket in others:
        socket.current()
        socket.frames.clear()

    def look():
        settle(site)
        for socket in others:
            socket.current()

    def keep(code):
        if with_spares:
            assert maker.do("spare", round=1, code=code)["rounds"][0]["spare"]["code"] == code
        look()

    count = len(commands(chance, maker, breaker))
    for step, choice in enumerate(chance.sample(range(count), count)):
        keep([SPARE, UNFIT][step % 2])
        views.append(get(site, maker.id, chance.choice(others).token).json())
        sender, type, fields = commands(chance, maker, breaker)[choice]
        sender.send(type, **fields)
        look()
        if "clock" in rules:
            pass_time(site, chance.randrange(9))

    keep(MISS)  # it doesn't fit, so the code can be broken
    others.append(Socket(site, maker.id, breaker.token))
    others[-1].current()
    look()
    row = len(maker.do("auto_keys", round=1)["rounds"][0]["rows"]) + 1
    look()
    assert breaker.do("guess", round=1, row=row, pegs=CODE)["rounds"][0]["solved"]
    look()
    close_sockets()
    Match.objects.all().delete()  # the next one gets the same id
    return [views, *(sorted(socket.frames, key=stream) for socket in others)]


@pytest.mark.parametrize(
    ("rules", "also_heard"),
    [({}, set()), ({"turns": "together", "keys": "automatic", "clock": 600}, {"meter", "clocks"})],
)
@pytest.mark.parametrize("seed", [1, 2])
def test_the_breaker_and_a_spectator_get_the_same_with_or_without_spares(
    site, rules, also_heard, seed
):
    without, with_spares = (transcript(site, rules, seed, kept) for kept in (False, True))
    assert with_spares == without
    assert {frame["type"] for frame in without[1]} >= {"state", "ok", "error", *also_heard}


def test_a_spare_changes_neither_the_order_nor_the_dates_of_the_breakers_lists(site):
    ada, bo, matches = Visitor(site), Visitor(site), []
    for _ in range(2):
        site.now += 60
        match_id = ada.start(way="daily", escape="on")
        bo.accept(match_id)
        maker = ada.socket(match_id)
        [number] = [r["number"] for r in maker.view["rounds"] if r["maker"] == maker.seat]
        maker.do("set_code", round=number, code=CODE)
        matches.append((maker, number))

    def listed():
        pages = bo.get("/").text + bo.get(f"/friends/{match_id}/").text
        return re.findall(r'href="/m/\w+/"|<time datetime="[^"]+"|data-edition="\w+"', pages)

    before, (maker, number) = listed(), matches[0]
    site.now += 60
    maker.do("spare", round=number, code=SPARE)
    assert listed() == before
    bo.socket(maker.id).do("guess", round=number, row=1, pegs=MISS)
    maker.do("call_off")
    assert listed() != before


def test_whoever_is_let_into_the_makers_seat_learns_nothing_of_a_spare(site):
    lost, breaker = guessing(site, rules={"escape": True})
    lost.do("spare", round=1, code=SPARE)
    newcomer = let_in(lost, breaker)
    assert newcomer.current()["rounds"][0]["spare"] is None
    earlier = Socket(site, lost.id, lost.token)
    assert earlier.current()["rounds"][0]["spare"]["code"] == SPARE

    views = len(newcomer.heard("state"))
    assert earlier.do("spare", round=1, code=UNFIT)["rounds"][0]["spare"]["code"] == UNFIT
    assert len(newcomer.heard("state")) == views
    assert get(site, lost.id, newcomer.token).json()["rounds"][0]["spare"] is None

    def refusals():
        replies = (newcomer.send("spare", round=1, code=code) for code in (CODE, SPARE, UNFIT, [9]))
        return {(reply.get("code"), reply.get("message")) for reply in replies}

    [(code, _)] = before = refusals()
    assert breaker.do("guess", round=1, row=1, pegs=CODE)["rounds"][0]["escaped"] == 1
    assert (code, refusals(), newcomer.view["rounds"][0]["code"]) == ("not_allowed", before, None)
