import asyncio
import os
import time
from concurrent.futures import ThreadPoolExecutor, as_completed

import psutil
import pytest

from games.computer.pool import Queue
from scoring.refusal import Refusal
from tests.client import CODE, MISS, Socket, get, guessing, http, seated
from tests.reviews import finished_round, paused_solver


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


def test_only_the_maker_sees_the_meter(server):
    maker, breaker = guessing(server, rules={"keys": "automatic"})
    spectator = Socket(server, maker.id)
    maker.next("meter", round=1, left=[6720])
    breaker.do("guess", round=1, row=1, pegs=[0, 1, 2, 4, 3])
    maker.next("meter", left=[6720, 10])
    assert Socket(server, maker.id, maker.token).next("meter")["left"] == [6720, 10]
    assert breaker.heard("meter") == spectator.heard("meter") == []


def test_a_review_waits_for_the_rounds_end_and_is_worked_out_once(own_server):
    server = own_server()
    _, breaker = guessing(server, rules={"keys": "automatic"})
    path = f"{breaker.id}/rounds/1/review"
    for row, pegs in enumerate([MISS, MISS[::-1], CODE], 1):
        assert get(server, path, breaker.token).json()["code"] == "not_allowed"
        assert http.get(f"{server.url}/m/{path}/").status_code == 409
        breaker.do("guess", round=1, row=row, pegs=pegs)
    with ThreadPoolExecutor(12) as pool:  # more than the queue holds
        first, *others = pool.map(lambda _: get(server, path).json(), range(12))
    assert others == [first] * 11
    assert (first["codes"], first["rows"][-1]["left"]) == (6720, 1)
    assert [row["contradicts"] for row in first["rows"]] == [[], [1], []]
    server.sql("""UPDATE games_review SET findings = '"kept"'""")
    assert get(server, path).json() == "kept"


def test_a_ninth_review_is_refused_while_play_goes_on(server):
    paths = [finished_round(server) for _ in range(9)]
    with ThreadPoolExecutor(9) as pool, paused_solver(server):
        asked = {pool.submit(get, server, path): path for path in paths}
        refused = next(as_completed(asked))
        assert refused.result().json()["code"] == "unavailable"
        guessing(server)[1].do("guess", round=1, row=1, pegs=MISS)
    assert sorted(reply.result().status_code for reply in asked) == [200] * 8 + [503]
    assert get(server, asked[refused]).status_code == 200


def test_a_full_queue_refuses_and_a_dead_helper_is_replaced():
    async def story(queue):
        first, second = await asyncio.gather(
            queue.run(os.getpid), queue.run(time.time), return_exceptions=True
        )
        assert first != os.getpid()
        assert second.code == "unavailable"
        with pytest.raises(Refusal, match="busy"):
            await queue.run(os._exit, 1)
        assert await queue.run(os.getpid) != first
        queue.close()

    asyncio.run(story(Queue(1)))
