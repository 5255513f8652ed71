"""The computer as an opponent. It moves through the writer, as a person does."""

import asyncio
import contextlib

from games import models, protocol, runtime
from games.computer import pool
from games.match.table import Table
from games.play import writer
from games.storage import store
from games.storage.database import in_database
from scoring.pegs import random_code
from scoring.refusal import Refusal
from scoring.seats import Seat
from solver import players

RETRY_SECONDS = 1

_playing = runtime.owned(set[str])  # matches that have a task
_prodded = runtime.owned(set[str])  # matches that their task should look at again


def prod(table: Table) -> None:
    """Have the computer make its moves in this match, if it has any."""
    if table.computer_to_move:
        _start(table.id)


async def resume() -> None:
    """Take up the turns that a stopped process left."""
    waiting = models.Match.objects.filter(computer_to_move=True).values_list("id", flat=True)
    for match_id in await in_database(lambda: list(waiting[: pool.for_play.length])):
        _start(match_id)


def _start(match_id: str) -> None:
    _prodded().add(match_id)
    if match_id not in _playing():
        _playing().add(match_id)
        runtime.spawn(_play(match_id))


async def _play(match_id: str) -> None:
    """The computer's own move calls `prod` too, so this loops for as long as it is to move."""
    try:
        while match_id in _prodded():
            _prodded().remove(match_id)
            with contextlib.suppress(Refusal):  # overtaken by a resignation, or by another process
                await _move_or_wait(match_id)
    finally:
        _playing().remove(match_id)


async def _move_or_wait(match_id: str) -> None:
    try:
        table = await in_database(store.load, match_id)
        if (seat := table.computer_to_move) and (move := await _next_move(table, seat)):
            await writer.play(match_id, seat, move)
    except Refusal as refusal:
        if refusal.code != "unavailable":
            raise
        await asyncio.sleep(RETRY_SECONDS)
        _prodded().add(match_id)


async def _next_move(table: Table, seat: Seat) -> protocol.Move | None:
    chance = runtime.world().chance
    rounds = [round for round in table.match.rounds if round.to_move == seat]
    for round in rounds:
        if round.maker == seat:
            return protocol.SetCode(round.number, random_code(round.rules, chance))
    for round in rounds:
        level, clues, seed = table.computers[seat], pool.clues_of(round), chance.getrandbits(128)
        turn = pool.Ticket((table.id, round.number))
        pegs = await pool.for_play.run(players.choose, level, round.rules, clues, seed, ticket=turn)
        return protocol.Guess(round.number, len(clues) + 1, pegs)
    return None
