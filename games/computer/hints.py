"""Hints. Asking is counted like a move; the hint follows, so that the socket never waits for it."""

import contextlib
from dataclasses import dataclass

from games import runtime
from games.computer import pool
from games.match.state import MatchState
from games.play import writer
from games.protocol import incoming, outgoing
from games.protocol.outgoing import Hint
from games.realtime import rooms
from games.realtime.peers import Broadcast
from scoring.refusal import Refusal
from scoring.round import Round
from scoring.seats import Seat
from solver.claims import Claim
from solver.hints import hint


@dataclass(frozen=True)
class _Request:
    round: Round
    asked: incoming.AskHint
    newest_first: bool
    ticket: pool.Ticket


# A seat has one hint worked out at a time. Of those that it asks for meanwhile, the last follows.
_latest = runtime.per_process(dict[tuple[str, Seat], _Request])


async def ask(match_id: str, seat: Seat, asked: incoming.AskHint, client: str) -> MatchState:
    ticket = pool.Ticket((match_id, asked.round, asked.row), client)
    pool.for_coach().check(ticket)  # a hint that can't be given isn't counted
    state = await writer.play(match_id, seat, asked)
    round = state.match.rounds[asked.round - 1]
    if round.phase == "guessing" and asked.row == len(round.rows) + 1:  # else a late resend
        if (match_id, seat) not in _latest():
            runtime.spawn(_answer_all(match_id, seat))
        _latest()[match_id, seat] = _Request(round, asked, not state.kind.given_rows, ticket)
    return state


async def _answer_all(match_id: str, seat: Seat) -> None:
    answered = None
    try:
        while (request := _latest()[match_id, seat]) is not answered:
            answered = request
            with contextlib.suppress(Refusal):  # the solver failed, and asking again is free
                await rooms.broadcast(
                    Broadcast(match_id, {seat: outgoing.encode(await _for(request))})
                )
    finally:
        del _latest()[match_id, seat]


async def _for(request: _Request) -> Hint:
    round, asked = request.round, request.asked
    known = tuple(Claim(fact.kind, fact.colour, fact.hole) for fact in asked.known)
    found = await pool.for_coach().run(
        hint, round.rules, pool.clues_of(round), known, request.newest_first, ticket=request.ticket
    )
    return Hint(asked.round, asked.row, **found)
