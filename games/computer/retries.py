"""A finished round, set up again from one of its rows."""

from games import runtime
from games.computer import pool, reviews
from games.match import practice
from games.match.state import MatchState
from scoring.pegs import random_code
from solver import players


async def set_up(played: MatchState, number: int, row: int, client: str) -> MatchState:
    """Every code that fits the earlier rows is as likely, so it tells nothing of the real one."""
    round, world = reviews.finished_round(played, number), runtime.world()
    practice.check_retry(round, row)
    if clues := pool.clues_of(round)[: row - 1]:
        seed, ticket = world.chance.getrandbits(128), pool.Ticket(client=client)
        code = await pool.for_coach().run(
            players.choose, "steady", round.rules, clues, seed, ticket=ticket
        )
    else:
        code = random_code(round.rules, world.chance)
    return practice.retry(played, round, row, code, world)
