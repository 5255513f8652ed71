"""Setting up a puzzle: of a level, from a link, or from a round that was played."""

from typing import NamedTuple

from games import models, runtime
from games.computer import pool, reviews
from games.match import positions, practice
from games.match.state import MatchState
from games.protocol import incoming
from scoring.refusal import N_, Refusal
from scoring.rules import Rules
from solver import puzzles


class NewPuzzle(NamedTuple):
    state: MatchState
    level: int | None = None
    source_id: int | None = None

    def store(self, stored: MatchState) -> None:
        """For the transaction that creates its match."""
        models.Puzzle.objects.create(match_id=stored.id, level=self.level, source_id=self.source_id)


async def at_level(level: int, rules: Rules, client: str) -> NewPuzzle:
    made = await pool.ask_coach(client, puzzles.make, rules, level, _seed())
    return NewPuzzle(practice.puzzle(rules, *made, runtime.world()), level)


async def from_link(position: incoming.Position, client: str) -> NewPuzzle:
    rules, clues = positions.read(position)
    found = await pool.ask_coach(client, puzzles.of_rows, rules, clues)
    if found is None or len(clues) == positions.MOST_ROWS:
        message = N_("These rows are no puzzle: they must leave exactly one code. Is the link cut?")
        raise Refusal("bad_row", message)
    return NewPuzzle(practice.puzzle(rules, *found, runtime.world()))


async def from_round(played: MatchState, number: int, client: str) -> NewPuzzle:
    round = reviews.finished_round(played, number)
    found = await pool.ask_coach(
        client, puzzles.of_round, round.rules, pool.clues_of(round), _seed()
    )
    if found is None:
        raise Refusal("not_allowed", N_("No row of this round missed the only code left."))
    state = practice.puzzle(round.rules, *found, runtime.world())
    return NewPuzzle(state, source_id=played.round_ids[number - 1])


def _seed() -> int:
    return runtime.world().chance.getrandbits(128)
