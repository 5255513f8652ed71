"""A finished round, set up again from one of its rows."""

from dataclasses import replace

from games import runtime
from games.computer import pool, reviews
from games.match import practice
from games.match.table import Table
from scoring.pegs import random_code
from solver import players


async def table_for(played: Table, number: int, row: int, client: str) -> Table:
    """Every code that fits the earlier rows is as likely, so it tells nothing of the real one."""
    round, world = reviews.finished_round(played, number), runtime.world()
    practice.check_retry(round, row)
    if clues := pool.clues_of(round)[: row - 1]:
        seed, ticket = world.chance.getrandbits(128), pool.Ticket(client=client)
        code = await pool.for_coach.run(
            players.choose, "steady", round.rules, clues, seed, ticket=ticket
        )
    else:
        code = random_code(round.rules, world.chance)
    # Its first rows are the played game's, and so are as secret.
    return replace(practice.retry(round, row, code, world), challenge=played.challenge)
