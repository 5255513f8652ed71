"""Hints. Asking is counted like a move; the hint follows, so that the socket never waits for it."""

import contextlib
from dataclasses import dataclass

from games import protocol, runtime
from games.computer import pool
from games.delivery import rooms
from games.delivery.peers import News
from games.match.table import Table
from games.outgoing import Hint
from games.play import writer
from scoring.refusal import Refusal
from scoring.round import Round
from scoring.seats import Seat
from solver.hints import hint


@dataclass(frozen=True)
class _Request:
    round: Round
    asked: protocol.AskHint
    ticket: pool.Ticket


# A seat has one hint worked out at a time. Of those that it asks for meanwhile, the last follows.
_latest = runtime.owned(dict[tuple[str, Seat], _Request])


async def ask(match_id: str, seat: Seat, asked: protocol.AskHint, client: str) -> Table:
    ticket = pool.Ticket((match_id, asked.round, asked.row), client)
    pool.for_coach.check(ticket)  # a hint that can't be given isn't counted
    table = await writer.play(match_id, seat, asked)
    round = table.match.rounds[asked.round - 1]
    if round.phase == "guessing" and asked.row == len(round.rows) + 1:  # else a late resend
        if (match_id, seat) not in _latest():
            runtime.spawn(_answer_all(match_id, seat))
        _latest()[match_id, seat] = _Request(round, asked, ticket)
    return table


async def _answer_all(match_id: str, seat: Seat) -> None:
    answered = None
    try:
        while (request := _latest()[match_id, seat]) is not answered:
            answered = request
            with contextlib.suppress(Refusal):  # the solver failed, and asking again is free
                await rooms.announce(News(match_id, {seat: protocol.encode(await _for(request))}))
    finally:
        del _latest()[match_id, seat]


async def _for(request: _Request) -> Hint:
    round, asked = request.round, request.asked
    known = tuple((fact.kind, fact.colour, fact.hole) for fact in asked.known)
    clues = pool.clues_of(round)
    found = await pool.for_coach.run(hint, round.rules, clues, known, ticket=request.ticket)
    return Hint(asked.round, asked.row, **found)
