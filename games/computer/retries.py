"""A finished round, set up again from one of its rows."""

from games import runtime
from games.computer import pool, reviews
from games.match import practice
from games.match.state import MatchState
from solver import puzzles


async def set_up(played: MatchState, number: int, row: int, client: str) -> MatchState:
    round, world = reviews.finished_round(played, number), runtime.world()
    practice.check_retry(round, row)
    clues, seed = pool.clues_of(round)[: row - 1], world.chance.getrandbits(128)
    code, rows = await pool.ask_coach(client, puzzles.afresh, round.rules, clues, seed)
    return practice.retry(played, round, code, rows, world)
