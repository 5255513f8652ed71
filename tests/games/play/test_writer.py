import json

import pytest

from games import models
from games.play import writer
from games.players import credentials
from games.protocol import incoming
from games.storage.database import async_to_sync
from scoring.refusal import Refusal
from tests.client import (
    MISS,
    Socket,
    create,
    get,
    guessing,
    playing,
)
from tests.games.helpers import another_process
from tests.visitor import Visitor


@pytest.mark.sql
def test_simultaneous_offers_make_one_match(site):
    players = playing(site)
    players[0].do("resign")
    for socket in players * 2:
        socket.connection.send(json.dumps({"type": "rematch"}))
    assert len({socket.until(lambda view: view["rematch"])["rematch"] for socket in players}) == 1
    assert len(Visitor(site, players[0].token).matches()) == 2


def elsewhere(work, *args):
    with another_process():
        return async_to_sync(work)(*args)


@pytest.mark.sql
def test_of_two_moves_for_one_row_one_wins_and_is_stored(site):
    _, breaker = guessing(site)
    tabs = breaker, Socket(site, breaker.id, breaker.token)
    tabs[1].current()
    for tab, pegs in zip(tabs, (MISS, MISS[::-1]), strict=True):
        tab.connection.send(json.dumps({"type": "guess", "round": 1, "row": 1, "pegs": pegs}))
    codes = [tab.next("ok", "error", ref=None).get("code") for tab in tabs]
    assert set(codes) == {None, "stale"}
    assert models.Guess.objects.get().pegs == (MISS[::-1] if codes[0] else MISS)


@pytest.mark.sql
def test_a_move_loses_to_one_that_another_process_has_made(site):
    maker, breaker = playing(site)
    elsewhere(writer.play, maker.id, maker.seat, incoming.Resign())
    assert breaker.refusal("resign") == "not_allowed"
    assert models.Match.objects.get().winner == breaker.seat


@pytest.mark.sql
def test_a_guest_loses_the_seat_to_one_whom_another_process_has_seated(site):
    match_id = create(site)["id"]
    assert get(site, match_id).json()["players"]["red"] is None  # and now it is cached
    elsewhere(writer.join, match_id, "Bo", "first")
    with pytest.raises(Refusal) as refusal:
        site.run(writer.join(match_id, "Cy", "second"))
    assert refusal.value.code == "match_full"
    assert [credentials.seat_of(match_id, each) for each in ("first", "second")] == ["red", None]
    assert models.Seat.objects.get(colour="red").name == "Bo"
