"""Longer: ./scripts/test tests/processes/faults -s --faults 1000 --fault-seed 2"""

import asyncio
import json
from collections import Counter
from contextlib import ExitStack

import pytest

from scoring import lobby, play
from scoring.keys import keys_for
from scoring.rules import Rules
from scoring.seats import SEATS
from solver.counting import codes_left
from tests import services
from tests.conftest import need
from tests.processes.faults import long_outage, solver_helpers
from tests.processes.faults.run import Run
from tests.reviews import command_with_deadline


def loaded(value):
    return json.loads(value) if isinstance(value, str) else value


def stored_moves(server, match_id):
    """The match's rows in the database, as the commands that would have made them."""
    mine = f"match_id = '{match_id}'"
    [(rules,)] = server.sql(f"SELECT rules FROM games_match WHERE id = '{match_id}'")
    rules = Rules(**loaded(rules))
    rounds = (
        f"SELECT id, number, maker, breaker, code FROM games_round WHERE {mine} ORDER BY number"
    )
    for round_id, number, maker, breaker, code in server.sql(rounds):
        yield maker, {"type": "set_code", "round": number, "code": (code := loaded(code))}
        guesses = f'SELECT "row", pegs, black, white FROM games_guess WHERE round_id = {round_id}'
        for row, pegs, black, white in sorted(server.sql(guesses)):
            place, pegs = {"round": number, "row": row}, loaded(pegs)
            yield breaker, {"type": "guess", **place, "pegs": pegs}
            assert (black, white) == keys_for(code, pegs)
            if rules.keys == "by_hand" and pegs != code and row < rules.rows:
                yield maker, {"type": "keys", **place, "black": black, "white": white}
    for seat, text in server.sql(f"SELECT seat, text FROM games_message WHERE {mine}"):
        yield seat, {"type": "chat", "text": text, "id": text}


def replayed(rules, moves):
    match = lobby.start_agreed("blue", rules, first_maker=moves[0][0])
    for seat, move in moves:
        if move["type"] == "set_code":
            match = play.set_code(match, seat, move["round"], tuple(move["code"]))
        elif move["type"] == "guess":
            match = play.guess(match, seat, move["round"], move["row"], tuple(move["pegs"]), 0)
        elif move["type"] == "keys":
            keys = move["black"], move["white"]
            match = play.place_keys(match, seat, move["round"], move["row"], keys)
    return match


def winner_of(server, match_id, match):
    """The replay knows no time, so the stored clocks decide what it leaves drawn."""
    if match.result.winner != "draw":
        return match.result.winner
    query = f"SELECT breaker, clock_used FROM games_round WHERE match_id = '{match_id}'"
    times = server.sql(f"{query} ORDER BY number")
    blue, red = (sum(used for breaker, used in times if breaker == seat) for seat in SEATS)
    assert match.rules.clock or blue == red == 0
    return "draw" if blue == red else "blue" if blue < red else "red"


def audit(run, server):
    assert server.sql("SELECT match_id FROM games_round WHERE ending = 'out_of_time'") == []
    for match_id, tabs in run.matches.items():
        stored = list(stored_moves(server, match_id))
        confirmed = [
            (s, c) for id, s, c in run.confirmed if id == match_id and c["type"] != "agree"
        ]
        computers = tabs[0].view["computers"]
        by_people = [(seat, move) for seat, move in stored if seat not in computers]
        assert Counter(map(json.dumps, by_people)) == Counter(map(json.dumps, confirmed))
        query = f"SELECT rules, winner, version FROM games_match WHERE id = '{match_id}'"
        [(rules, winner, version)] = server.sql(query)
        match = replayed(Rules(**loaded(rules)), stored)
        scores = server.sql(f"SELECT number, score FROM games_round WHERE match_id = '{match_id}'")
        assert (
            winner_of(server, match_id, match),
            [(r.number, r.score) for r in match.rounds],
        ) == (
            winner,
            sorted(scores),
        )
        said = sorted(move["text"] for _, move in stored if move["type"] == "chat")
        # Created, joined and agreed, and then one for each move: so none was made twice.
        assert version == (1 if computers else 3) + len(stored) - len(said)
        rows = {(m["round"], m["row"], tuple(m["pegs"])) for _, m in stored if "pegs" in m}
        for tab in tabs:
            assert (tab.view["version"], tab.view["winner"]) == (version, winner)
            assert sorted(tab.chat.values()) == said
            assert tab.rows_seen == rows
        for round in match.rounds if computers else ():
            audit_review(run.reviews[match_id, round.number], round)


def audit_review(review, round):
    left = codes_left(round.rules, tuple((row.pegs, row.keys) for row in round.rows))
    assert [review["codes"], *(row["left"] for row in review["rows"])] == left


@pytest.mark.parametrize("set_up", ["one process on SQLite", "two on PostgreSQL and Redis"])
def test_nothing_is_lost(request, own_server, set_up):
    faults, seed = map(request.config.getoption, ("--faults", "--fault-seed"))
    command = long_outage.with_time_ahead(command_with_deadline(job=1.5, start=5))
    command = solver_helpers.with_one_helper_for_play(command)
    with ExitStack() as stack:
        if "SQLite" in set_up:
            servers, restartable = [own_server(command=command)], {}
        else:
            need("postgres", "redis-server")
            postgres, redis = (
                stack.enter_context(s()) for s in (services.Postgres, services.Redis)
            )
            env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url()}
            servers = [own_server(command=command, **env) for _ in range(2)]
            restartable = {"PostgreSQL crashed": postgres, "Redis killed": redis}
        run = Run(servers, restartable, seed)
        faults = faults or len(run.kinds)
        asyncio.run(run.go(faults))
        audit(run, servers[0])
    assert run.faults.total() == faults
    assert set(run.faults) == set(run.kinds[:faults])
    assert {bool(tabs[0].view["computers"]) for tabs in run.matches.values()} == {True, False}
    timed = sum(bool(tabs[0].view["rules"]["clock"]) for tabs in run.matches.values())
    print(f"\n{set_up}: {dict(run.faults)}, {len(run.matches)} matches, {timed} timed,", end=" ")
    print(f"{len(run.confirmed)} moves, {len(run.reviews)} reviews")
