import asyncio

from games.computer import meter
from games.computer.helper_process import Failed, HelperProcess
from games.limits import clients
from games.realtime import rooms
from scoring.round import Round
from scoring.rules import Rules
from tests.client import Socket, guessing


def test_only_the_maker_sees_the_meter(site):
    maker, breaker = guessing(site, rules={"keys": "automatic"})
    spectator = Socket(site, maker.id)
    maker.next("meter", round=1, left=[6720])
    breaker.do("guess", round=1, row=1, pegs=[0, 1, 2, 4, 3])
    maker.next("meter", left=[6720, 10])
    assert Socket(site, maker.id, maker.token).next("meter")["left"] == [6720, 10]
    assert breaker.heard("meter") == spectator.heard("meter") == []


def test_a_round_that_kills_the_helper_stops_no_other_meter(own_runtime, monkeypatch):
    told = []

    async def broadcast(message):
        told.append(message.match_id)

    async def count_unless_one_row(helper, work, args):
        [questions] = args
        if any(rules.rows == 1 for rules, _ in questions):
            raise Failed
        return [[rules.rows] for rules, _ in questions]

    monkeypatch.setattr(rooms, "broadcast", broadcast)
    monkeypatch.setattr(HelperProcess, "run", count_unless_one_row)
    monkeypatch.setattr(meter, "SETBACK_SECONDS", 0)

    async def story():
        for rows in (1, 2, 3):
            clients.being_served.set(f"client {rows}")
            meter._ask((f"{rows} rows", 1), Round(Rules(rows=rows), 1, "red", "blue"))
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    asyncio.run(story())
    assert sorted(told) == ["2 rows", "3 rows"]
