"""The computer as an opponent. It moves through the writer, as a person does."""

import asyncio
import contextlib

from games import background, models, protocol, store, thinking, writer
from games.database import in_database
from games.table import Table
from scoring.pegs import random_code
from scoring.refusal import Refusal
from scoring.seats import Seat
from solver import players

RETRY_SECONDS = 1

_playing: set[str] = set()
_prodded: set[str] = set()


def prod(table: Table) -> None:
    """Have the computer make its moves in this match, if it has any."""
    if table.computer in table.match.to_move:
        _start(table.id)


async def resume() -> None:
    """Take up the turns that a stopped process left."""
    waiting = models.Match.objects.filter(computer_to_move=True).values_list("id", flat=True)
    for match_id in await in_database(lambda: list(waiting[: thinking.for_play.length])):
        _start(match_id)


def _start(match_id: str) -> None:
    _prodded.add(match_id)
    if match_id not in _playing:
        _playing.add(match_id)
        background.spawn(_play(match_id))


async def _play(match_id: str) -> None:
    """Each move prods again, so this goes on for as long as it is the computer's turn."""
    try:
        while match_id in _prodded:
            _prodded.remove(match_id)
            with contextlib.suppress(Refusal):  # overtaken by a resignation, or by another process
                await _move_or_wait(match_id)
    finally:
        _playing.remove(match_id)


async def _move_or_wait(match_id: str) -> None:
    try:
        table = await in_database(store.load, match_id)
        if table.computer and (move := await _next_move(table, table.computer)):
            await writer.play(match_id, table.computer, move)
    except Refusal as refusal:
        if refusal.code != "unavailable":
            raise
        await asyncio.sleep(RETRY_SECONDS)
        _prodded.add(match_id)


async def _next_move(table: Table, seat: Seat) -> protocol.Move | None:
    rules = table.match.rules
    rounds = [round for round in table.match.rounds if round.to_move == seat]
    for round in rounds:
        if round.maker == seat:
            return protocol.SetCode(round.number, random_code(rules))
    for round in rounds:
        clues = thinking.clues_of(round)
        pegs = await thinking.for_play.run(players.choose, table.opponent, rules, clues)
        return protocol.Guess(round.number, len(clues) + 1, pegs)
    return None
