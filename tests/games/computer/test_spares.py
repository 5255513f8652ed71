"""Escape against the computer: as a maker it keeps a spare, and as a breaker it waits for one."""

import pytest

from games.computer.helper_process import Failed
from games.storage import store
from solver import players
from tests.client import CODE, SPARE, page, seated
from tests.games.helpers import settle

pytestmark = pytest.mark.usefixtures("prompt_meter")


def against(site, level):
    """The player, the number of the round that they break, and that of the one they make."""
    player = seated(site, opponent=level, rules={"escape": True, "turns": "together"})
    rounds = player.until(lambda view: "guessing" in [r["phase"] for r in view["rounds"]])["rounds"]
    numbers = {round["breaker"]: round["number"] for round in rounds}
    return player, numbers["blue"], numbers["red"]


def hit(player, number):
    """Play the code as it is now. Returns the round after that."""
    round = store.load(player.id).match.rounds[number - 1]
    view = player.do("guess", round=number, row=len(round.rows) + 1, pegs=round.code)
    return view["rounds"][number - 1]


def test_the_expert_escapes_once_and_its_spare_is_never_seen(site):
    player, number, _ = against(site, "expert")
    version, views = player.view["version"], len(player.heard("state"))
    round = hit(player, number)
    assert (round["escaped"], round["solved"], round["code"]) == (1, False, None)
    assert (player.view["version"], len(player.heard("state"))) == (version + 1, views + 1)
    assert hit(player, number)["solved"]


def test_casual_never_escapes(site):
    player, number, _ = against(site, "casual")
    assert hit(player, number)["solved"]


def test_the_row_is_played_although_the_solver_fails(site, monkeypatch):
    def die(*job):
        raise Failed

    monkeypatch.setattr(players, "spare", die)
    player, number, _ = against(site, "expert")
    assert hit(player, number)["solved"]


def at_rest(player, number):
    settle(player.server)
    round = player.current()["rounds"][number - 1]
    return len(round["rows"]), round["paused"]


def test_the_computer_waits_after_each_row_that_it_is_allowed_until_an_escape(site, monkeypatch):
    rows = [(5,) * 5, (6,) * 5, tuple(CODE), (7,) * 5, tuple(SPARE)]
    monkeypatch.setattr(players, "choose", lambda level, rules, clues, seed: rows[len(clues)])
    player, theirs, number = against(site, "steady")
    player.do("give_up", round=theirs)  # so that only the pause can make it the player's move
    player.do("let_play", round=number, row=1)
    player.do("set_code", round=number, code=CODE)
    assert at_rest(player, number) == (1, True)
    assert "Your move" in page(site, "/", player)

    with site.paused_solver():
        player.do("let_play", round=number, row=2)
        assert "Your move" not in page(site, "/", player)
    assert at_rest(player, number) == (2, True)
    player.do("spare", round=number, code=SPARE)
    assert at_rest(player, number) == (2, True)

    player.do("let_play", round=number, row=3)
    assert at_rest(player, number) == (5, False)
    assert player.view["rounds"][number - 1]["escaped"] == 3


def test_unless_it_is_asked_to_the_computer_never_waits(site):
    player, _, number = against(site, "steady")
    player.do("set_code", round=number, code=CODE)
    player.until(lambda view: view["rounds"][number - 1]["solved"])
    assert not any(round["paused"] for view in player.heard("state") for round in view["rounds"])
