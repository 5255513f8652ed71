from dataclasses import replace

import pytest

from games.computer import opponent, pool
from games.play import writer
from games.storage import store
from scoring.round import Round
from scoring.rules import Rules
from tests.client import CODE, Socket, get, give_own_rules, http, seated
from tests.factories import new_match
from tests.games.friends.players import Player


def test_a_solo_round_is_lost_and_played_again(site):
    player = seated(site, opponent="solo", rules={"rows": 1})
    view = player.current()
    assert (view["phase"], view["players"]["red"], view["rules"]["keys"]) == (
        "playing",
        None,
        "automatic",
    )
    assert (view["rounds"][0]["maker"], view["rounds"][0]["code"]) == (None, None)
    assert get(site, player.id).json()["rounds"][0]["code"] is None
    joining = http.post(f"{site.url}/api/v1/matches/{player.id}/join", json={"name": "Bo"})
    assert joining.json()["code"] == "match_full"
    view = player.do("guess", round=1, row=1, pegs=[0] * 5)
    assert (view["winner"], len(view["rounds"][0]["code"])) == ("nobody", 5)
    again = Socket(site, player.do("rematch")["rematch"], player.token).current()
    assert (again["you"], again["rounds"][0]["phase"]) == ("blue", "guessing")


@pytest.mark.parametrize(
    ("level", "rules"),
    [("casual", {"scoring": "fewest"}), ("steady", {"turns": "together"}), ("expert", {})],
)
def test_a_whole_match_against_the_computer(site, level, rules):
    player = seated(site, opponent=level, rules=rules)
    assert player.next("presence")["online"] == ["blue", "red"]

    def mine(view):
        todo = {("coding", "red"), ("guessing", "blue")}
        return next((r for r in view["rounds"] if (r["phase"], r["breaker"]) in todo), None)

    while round := mine(player.until(lambda view: view["winner"] or mine(view))):
        if round["phase"] == "coding":
            player.do("set_code", round=round["number"], code=CODE)
        else:
            assert round["code"] is None
            player.do("give_up", round=round["number"])
    assert player.view["winner"] in (("red", "draw") if level == "casual" else ("red",))
    assert all(r["rows"] for r in player.view["rounds"] if r["breaker"] == "red")


def test_the_computer_carries_on_after_a_restart(site):
    player = seated(site, opponent="steady", rules={"turns": "together"})
    number = next(r["number"] for r in player.current()["rounds"] if r["maker"] == "blue")
    with site.paused_solver():
        player.do("set_code", round=number, code=CODE)
        site.restart()
    spectator = Socket(site, player.id)
    assert spectator.current()["rounds"][number - 1]["rows"] == []
    site.run(opponent.resume())
    spectator.until(lambda view: view["rounds"][number - 1]["solved"])


def test_the_computer_tries_again_when_the_solver_was_busy(site, monkeypatch):
    def busy_once(ticket):
        monkeypatch.setattr(pool.for_play(), "check", check)
        raise pool.Resting

    check = pool.for_play().check
    monkeypatch.setattr(opponent, "RETRY_SECONDS", 0)
    monkeypatch.setattr(pool.for_play(), "check", busy_once)
    player = seated(site, opponent="steady", rules={"turns": "together"})
    number = next(r["number"] for r in player.current()["rounds"] if r["maker"] == "blue")
    player.do("set_code", round=number, code=CODE)
    player.until(lambda view: view["rounds"][number - 1]["solved"])
    assert pool.for_play().check is check


def test_the_computer_plays_by_the_rounds_own_rules(site):
    player = seated(site, opponent="casual", rules={"turns": "together"})
    rounds = player.until(lambda view: "guessing" in [r["phase"] for r in view["rounds"]])["rounds"]
    number = next(r["number"] for r in rounds if r["maker"] == "blue")
    give_own_rules(player, number, pegs=3, colours=3)
    assert player.refusal("set_code", round=number, code=CODE) == "bad_row"
    player.do("set_code", round=number, code=[2, 0, 1])
    view = player.until(lambda view: view["rounds"][number - 1]["solved"])
    assert (view["opponent"], view["computers"]) == ("casual", {"red": "casual"})
    assert (view["rules"]["pegs"], view["rounds"][number - 1]["rules"]["pegs"]) == (5, 3)
    assert player.next("meter", round=number)["left"][0] == 6
    assert get(site, f"{player.id}/rounds/{number}/review").json()["codes"] == 6


def test_the_computers_code_fits_its_rounds_own_board(site):
    state = new_match("casual")
    small = Round(Rules(pegs=3, colours=3), 1, maker="red", breaker="blue")
    site.run(writer.create(state.after(replace(state.match, rounds=(small,))), "secret"))
    Socket(site, state.id).until(lambda view: view["rounds"][0]["phase"] == "guessing")
    assert sorted(store.load(state.id).match.rounds[0].code) == [0, 1, 2]


def test_only_the_computer_gets_its_mark_whatever_a_person_was_once_called(site):
    ada, bo, mark = Player(site, "Ada"), Player(site, "Bo"), 'class="icon computer-mark"'
    friendly = ada.meet(bo)
    site.sql("UPDATE games_seat SET name = 'Expert bot'")
    site.restart()
    assert [mark in ada.get(path).text for path in ("/", f"/m/{friendly}/")] == [False, False]
    against = ada.start(opponent="expert")
    assert ada.get("/").text.count(mark) == 1
    assert ada.get(f"/m/{against}/").text.count(f'{mark} data-seat="red"') == 2  # the bar; a replay
