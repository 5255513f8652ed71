import asyncio
from dataclasses import replace

import psutil
import pytest

from games import runtime
from games.match import moves
from games.play import hooks, writer
from scoring.round import Round
from scoring.rules import Rules
from tests.client import CODE, TIMEOUT, Socket, get, give_own_rules, http, seated


def test_a_solo_round_is_lost_and_played_again(server):
    player = seated(server, opponent="solo", rules={"rows": 1})
    view = player.current()
    assert (view["phase"], view["players"]["red"], view["rules"]["keys"]) == (
        "playing",
        None,
        "automatic",
    )
    assert (view["rounds"][0]["maker"], view["rounds"][0]["code"]) == (None, None)
    assert get(server, player.id).json()["rounds"][0]["code"] is None
    joining = http.post(f"{server.url}/api/v1/matches/{player.id}/join", json={"name": "Bo"})
    assert joining.json()["code"] == "match_full"
    view = player.do("guess", round=1, row=1, pegs=[0] * 5)
    assert (view["winner"], len(view["rounds"][0]["code"])) == ("nobody", 5)
    again = Socket(server, player.do("rematch")["rematch"], player.token).current()
    assert (again["you"], again["rounds"][0]["phase"]) == ("blue", "guessing")


@pytest.mark.parametrize(
    ("level", "rules"),
    [("casual", {"scoring": "fewest"}), ("steady", {"turns": "together"}), ("expert", {})],
)
def test_a_whole_match_against_the_computer(server, level, rules):
    player = seated(server, opponent=level, rules=rules)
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


def test_the_computer_carries_on_after_a_restart(own_server):
    server = own_server()
    player = seated(server, opponent="expert", preset="extreme", rules={"turns": "together"})
    number = next(r["number"] for r in player.current()["rounds"] if r["maker"] == "blue")
    player.do("set_code", round=number, code=[9, 9, 9, 0, 0, 1, 2])
    helpers = psutil.Process(server.process.pid).children(recursive=True)
    server.kill()
    server.start()
    Socket(server, player.id).until(lambda view: view["rounds"][number - 1]["solved"])
    _, alive = psutil.wait_procs(helpers, timeout=10)
    assert [p for p in alive if p.status() != psutil.STATUS_ZOMBIE] == []


def test_the_seats_own_computer_plays_by_the_rounds_own_rules(server):
    player = seated(server, opponent="casual", rules={"turns": "together"})
    rounds = player.until(lambda view: "guessing" in [r["phase"] for r in view["rounds"]])["rounds"]
    number = next(r["number"] for r in rounds if r["maker"] == "blue")
    give_own_rules(player, number, pegs=3, colours=3)
    where = f"WHERE id = '{player.id}'"
    server.sql(f"UPDATE games_match SET opponent = 'lesson', version = version + 1 {where}")
    assert player.refusal("set_code", round=number, code=CODE) == "bad_row"
    player.do("set_code", round=number, code=[2, 0, 1])
    view = player.until(lambda view: view["rounds"][number - 1]["solved"])
    assert (view["opponent"], view["computers"]) == ("lesson", {"red": "casual"})
    assert (view["rules"]["pegs"], view["rounds"][number - 1]["rules"]["pegs"]) == (5, 3)
    assert player.next("meter", round=number)["left"][0] == 6
    assert get(server, f"{player.id}/rounds/{number}/review").json()["codes"] == 6


@pytest.mark.django_db(transaction=True)
def test_the_computers_code_fits_its_rounds_own_board(own_runtime, monkeypatch):
    state = moves.new_match("Ada", "blue", Rules(), "casual")
    small = Round(Rules(pegs=3, colours=3), 1, maker="red", breaker="blue")

    async def story():
        changes = asyncio.Queue()
        await writer.create(state.after(replace(state.match, rounds=(small,))), "secret")
        monkeypatch.setattr(hooks, "after_change", [changes.put_nowait])
        changed = await asyncio.wait_for(changes.get(), TIMEOUT)
        await runtime.stop()
        return changed

    assert sorted(asyncio.run(story()).match.rounds[0].code) == [0, 1, 2]
