"""The computer's spare, when it makes a code under Escape.

A spare matters only when a row equals the code, so the computer looks for one just then. That
comes to the same as holding one all along, and no breaker can be too quick for it.
"""

import contextlib

from games import runtime
from games.computer import fair_share, pool
from games.match.state import MatchState
from games.play import writer
from games.protocol import incoming
from games.storage import store
from games.storage.database import in_database
from scoring import play
from scoring.refusal import Refusal
from scoring.seats import Seat
from solver import players


async def keep_before(state: MatchState, seat: Seat, guess: incoming.Guess, client: str) -> None:
    """If the solver fails, the computer has no spare, and the row is played all the same."""
    if not (state.computers and state.match.rules.escape):
        return
    world, match = runtime.world(), (await in_database(store.load, state.id)).match
    with contextlib.suppress(Refusal):
        # Tried first, so that a row that will be refused takes no longer for being the code.
        after = play.guess(match, seat, guess.round, guess.row, guess.pegs, world.now())
        round = match.rounds[guess.round - 1]
        if round.ending or round.escaped or not after.rounds[guess.round - 1].solved:
            return
        assert round.maker
        level, seed = state.computers[round.maker], world.chance.getrandbits(128)
        queue, turn = fair_share.queue_for(client, state.id), pool.Ticket(client=client)
        spare = await queue.run(
            players.spare, level, round.rules, pool.clues_of(round), guess.pegs, seed, ticket=turn
        )
        if spare:
            await writer.keep_spare(state.id, round.maker, incoming.Spare(round.number, spare))
