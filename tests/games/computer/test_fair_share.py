"""One client's many games hold up nobody else's. Its helper here answers only when let."""

import asyncio

import pytest

from games.computer import fair_share, meter, opponent, pool
from scoring.rules import Rules
from solver import counting, players
from tests.client import CODE, Socket, seated

CROWD, VISITOR = "192.0.2.1", "192.0.2.2"


class Solver:
    def __init__(self):
        self.let, self.held = asyncio.Event(), []

    async def run(self, queue, work, *arguments, ticket):
        if queue is pool.for_heavy_clients():
            self.held.append((work, ticket.client))
            await self.let.wait()
        return work(*arguments)


@pytest.fixture
def solver(monkeypatch):
    solver = Solver()
    monkeypatch.setattr(pool.Queue, "run", lambda *job, ticket: solver.run(*job, ticket=ticket))
    monkeypatch.setattr(opponent, "HOLD_SECONDS", 600)
    monkeypatch.setattr(fair_share, "LATELY_SECONDS", 600)
    monkeypatch.setattr(meter, "GATHER_SECONDS", 0)
    return solver


def hidden_from_the_computer(site, address):
    site.address = address
    player = seated(site, opponent="steady", rules={"turns": "together"})
    player.number = next(r["number"] for r in player.current()["rounds"] if r["maker"] == "blue")
    player.do("set_code", round=player.number, code=CODE)
    return player


def broken(socket, number):
    return socket.until(lambda view: view["rounds"][number - 1]["solved"])["rounds"][number - 1]


def test_a_client_with_many_games_holds_up_neither_anothers_computer_nor_meter(site, solver):
    crowd = [hidden_from_the_computer(site, CROWD) for _ in range(6)]
    visitor = hidden_from_the_computer(site, VISITOR)
    rows = broken(visitor, visitor.number)["rows"]
    while len(visitor.next("meter")["left"]) < len(rows):
        pass
    assert len(solver.held) == 2
    assert set(solver.held) == {(players.choose, CROWD), (counting.codes_left_in_each, CROWD)}
    site.loop.call_soon_threadsafe(solver.let.set)
    for player in crowd:
        broken(player, player.number)
        player.next("meter")


def test_after_a_restart_a_player_who_comes_back_waits_for_no_absent_one(site, solver, monkeypatch):
    with monkeypatch.context() as stopped:
        stopped.setattr(opponent, "_line_up", lambda match_id, client: None)
        left = sorted((hidden_from_the_computer(site, CROWD) for _ in range(5)), key=lambda p: p.id)
    site.restart()
    site.run(opponent.resume())
    site.address = VISITOR
    *absent, back = left
    broken(Socket(site, back.id, back.token), back.number)
    site.loop.call_soon_threadsafe(solver.let.set)
    for player in absent:
        broken(Socket(site, player.id), player.number)


def test_a_batch_of_counts_ends_when_its_time_is_up_and_the_rest_follow(site, solver, monkeypatch):
    monkeypatch.setattr(counting, "BATCH_SECONDS", -1)
    assert counting.codes_left_in_each([(Rules(), ())] * 3) == [[6720]]
    monkeypatch.setattr(opponent, "_line_up", lambda match_id, client: None)
    crowd = [hidden_from_the_computer(site, CROWD) for _ in range(6)]
    site.loop.call_soon_threadsafe(solver.let.set)
    assert [player.next("meter")["left"] for player in crowd] == [[6720]] * 6
