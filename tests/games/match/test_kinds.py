"""A kind that only this file knows works everywhere by its answers."""

from dataclasses import replace

import pytest

from games import runtime
from games.match import kinds, moves
from games.models import Match
from games.play import writer
from games.players import solo_records
from games.storage import store
from scoring.rules import Rules
from tests.visitor import Visitor

SECRET = "a" * 32


@pytest.fixture(autouse=True)
def _own_kinds(monkeypatch):
    monkeypatch.setattr(kinds, "BY_NAME", dict(kinds.BY_NAME))


def started(site, kind):
    """Its id, once only the database has it."""
    state = moves.new_match(kind, "blue", Rules(), runtime.world(), name="Ada")
    site.run(writer.create(state, SECRET))
    site.restart()
    assert (Match.objects.get().kind, store.load(state.id).kind) == (kind.name, kind)
    return state.id


def test_a_made_up_kind_for_one_player(site):
    encore = kinds.register(replace(kinds.SOLO, name="encore", title="Encore"))
    puzzle = replace(encore, name="puzzle", title="Puzzle", rematch="encore", listed="while open")
    puzzle = replace(puzzle, hints="never", can_be_dropped=False, in_solo_record=False)
    ada, match_id = Visitor(site, SECRET), started(site, kinds.register(puzzle))
    home = ada.get("/").text
    assert ("Puzzle" in home, "/drop" in home) == (True, False)
    assert ada.matches() == {match_id}

    socket = ada.socket(match_id)
    assert (socket.view["rounds"][0]["phase"], socket.view["players"]["red"]) == ("guessing", None)
    assert socket.refusal("hint", round=1, row=1) == "not_allowed"
    socket.do("give_up", round=1)
    assert (ada.matches(), solo_records.of(SECRET)) == (set(), [])

    rematch = socket.do("rematch")["rematch"]
    site.restart()
    assert (store.load(rematch).kind, ada.matches()) == (encore, {rematch})
    home = ada.get("/").text
    assert ("Encore" in home, "/drop" in home) == (True, True)
    assert ada.view(rematch)["coached"] == ["blue"]
    ada.socket(rematch).do("give_up", round=1)
    assert [record.played for record in solo_records.of(SECRET)] == [1]


def test_a_made_up_kind_for_two(site):
    duel = kinds.register(replace(kinds.FRIEND, name="duel", chat=False, hints="always"))
    ada, bo, match_id = Visitor(site, SECRET), Visitor(site), started(site, duel)
    assert ada.view(match_id)["phase"] == "lobby"
    bo.accept(match_id)
    assert ">Bo</bdi>" in ada.get("/").text
    sockets = ada.socket(match_id), bo.socket(match_id)
    assert sockets[0].refusal("chat", text="Hi") == "not_allowed"
    sockets[0].do("resign")
    rematch = [socket.do("rematch") for socket in sockets][-1]["rematch"]
    site.restart()
    assert (store.load(rematch).kind, bo.matches()) == (duel, {match_id, rematch})
    view = bo.view(rematch)
    assert (view["phase"], view["kind"]["chat"]) == ("playing", False)
    assert view["coached"] == ["blue", "red"]
