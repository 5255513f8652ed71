"""The computer as an opponent. It moves through the writer, as a person does.

A client's matches get one move at a time, in rotation. So however many it has, another client
waits for at most one of its moves, at the database as well as at the solver.
"""

import asyncio
from contextlib import suppress

from games import runtime
from games.computer import fair_share, pool
from games.match.state import MatchState
from games.play import writer
from games.protocol import incoming
from games.storage import leases, store
from games.storage.database import in_database
from scoring.pegs import random_code
from scoring.refusal import Refusal
from scoring.seats import Seat
from solver import players

RETRY_SECONDS = 1
RESUME_SECONDS = 0.75  # a third of a lease
HOLD_SECONDS = 2  # a slower move is in trouble, and lets its client's next one start
GIVE_WAY_SECONDS = 0.03  # between a busy client's moves, while another client has any


class _Work:
    def __init__(self) -> None:
        self.lines: dict[str, dict[str, None]] = {}  # by client, matches in the order of asking
        self.waiting: dict[str, str] = {}  # for each of those matches, its client
        self.moving: dict[str, bool] = {}  # for each match in hand, whether to look at it again
        self.thinking: set[str] = set()  # those of them whose lease is to be renewed


_work = runtime.per_process(_Work)


def schedule(state: MatchState, **kwargs: object) -> None:
    """Have the computer make its moves in this match, if it has any."""
    if state.computers:
        # Noted now, in case a clock gives the computer its turn.
        client = fair_share.client_of(state.id)
        if state.computer_to_move:
            _line_up(state.id, client)


async def resume() -> None:
    """A job: keep the turns in hand, and take up those that nobody has, as after a kill."""
    work = _work()
    for match_id in await in_database(_renew_and_find, list(work.thinking)):
        if match_id not in work.moving:
            _line_up(match_id, fair_share.client_of(match_id))


def _renew_and_find(in_hand: list[str]) -> list[str]:
    leases.take(in_hand)
    return list(leases.available().filter(computer_to_move=True).values_list("id", flat=True))


def _line_up(match_id: str, client: str) -> None:
    work = _work()
    if match_id in work.moving:
        work.moving[match_id] = True
        return
    if (before := work.waiting.get(match_id, client)) != client:
        del work.lines[before][match_id]
    if client not in work.lines:
        runtime.spawn(_serve(work, client))
    work.lines.setdefault(client, {})[match_id] = None
    work.waiting[match_id] = client


async def _serve(work: _Work, client: str) -> None:
    line = work.lines[client]
    try:
        while line:
            match_id = next(iter(line))
            del line[match_id], work.waiting[match_id]
            work.moving[match_id] = False
            await asyncio.wait([runtime.spawn(_play(work, match_id, client))], timeout=HOLD_SECONDS)
            if len(line) > 1 and len(work.lines) > 1:
                await asyncio.sleep(GIVE_WAY_SECONDS)
    finally:
        for match_id in work.lines.pop(client):  # none, unless the server is stopping
            del work.waiting[match_id]


async def _play(work: _Work, match_id: str, client: str) -> None:
    """The computer's own move calls `schedule` too, which puts the match back in line."""
    failed = False
    try:
        if state := await in_database(_load_if_leased, match_id):
            await _move(work, state, client)
    except Refusal as refusal:
        # Any other refusal means that a resignation or a deadline came first.
        failed = refusal.code == "unavailable"
    except BaseException:
        del work.moving[match_id]
        raise
    if failed:
        runtime.spawn(_try_later(work, match_id))
    elif work.moving.pop(match_id):
        _line_up(match_id, fair_share.client_of(match_id))


def _load_if_leased(match_id: str) -> MatchState | None:
    return store.load(match_id) if leases.take([match_id]) else None


async def _move(work: _Work, state: MatchState, client: str) -> None:
    work.thinking.add(state.id)
    try:
        if (seat := state.computer_to_move) and (move := await _next_move(state, seat, client)):
            await writer.play(state.id, seat, move)
    finally:
        work.thinking.remove(state.id)


async def _try_later(work: _Work, match_id: str) -> None:
    try:
        with suppress(Refusal):  # another process's solver may be in better health
            await in_database(leases.give_up, match_id)
        await asyncio.sleep(RETRY_SECONDS)
    finally:
        del work.moving[match_id]
    _line_up(match_id, fair_share.client_of(match_id))


async def _next_move(state: MatchState, seat: Seat, client: str) -> incoming.Move | None:
    chance = runtime.world().chance
    rounds = [round for round in state.match.rounds if round.to_move == seat]
    for round in rounds:
        if round.maker == seat:
            return incoming.SetCode(round.number, random_code(round.rules, chance))
    for round in rounds:
        level, clues, seed = state.computers[seat], pool.clues_of(round), chance.getrandbits(128)
        queue = fair_share.queue_for(client, state.id)
        turn = pool.Ticket((state.id, round.number), client)
        pegs = await queue.run(players.choose, level, round.rules, clues, seed, ticket=turn)
        return incoming.Guess(round.number, len(clues) + 1, pegs)
    return None
