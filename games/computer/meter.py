"""The maker's meter: how many codes the breaker still has to choose from."""

import asyncio

from games import runtime
from games.computer import pool
from games.delivery import rooms
from games.delivery.peers import News
from games.match.table import Table
from games.outgoing import Meter
from games.protocol import encode
from scoring.refusal import Refusal
from scoring.round import Round
from solver.counting import codes_left_in_each

# Requests gather for this long. A trip to the solver costs more than most counts do.
GATHER_SECONDS = 0.15
BATCH = 200
SETBACK_SECONDS = 1


class _Requests:
    def __init__(self) -> None:
        self.wanted: dict[tuple[str, int], Round] = {}
        self.counting: asyncio.Task[None] | None = None


_requests = runtime.owned(_Requests)


def update(table: Table) -> None:
    """Count for each person whose code is being broken. A newer request replaces an older."""
    if table.is_local:
        return
    requests = _requests()
    for round in table.match.rounds[-2:]:
        # The page shows the computer's rows one by one after its round is over, each with a count.
        watched = round.phase == "guessing" or (round.rows and round.breaker in table.computers)
        person = None if round.maker in table.computers else round.maker
        if watched and person and not rooms.is_away(table.id, person):
            requests.wanted[table.id, round.number] = round
    if requests.wanted and (requests.counting is None or requests.counting.done()):
        requests.counting = runtime.spawn(_count(requests.wanted))


async def _count(wanted: dict[tuple[str, int], Round]) -> None:
    size = BATCH
    while wanted:
        await asyncio.sleep(GATHER_SECONDS)
        batch = {key: wanted.pop(key) for key in list(wanted)[:size]}
        questions = [(round.rules, pool.clues_of(round)) for round in batch.values()]
        try:
            ticket = pool.Ticket(frozenset(batch))
            counts = await pool.for_play.run(codes_left_in_each, questions, ticket=ticket)
        except pool.Setback:
            # One round may be the cause. Halve the batch until it is alone, and then drop it.
            size = len(batch) // 2 or BATCH
            if len(batch) > 1:
                wanted.update(batch | wanted)
            await asyncio.sleep(SETBACK_SECONDS)
            continue
        except Refusal:
            wanted.update(batch | wanted)
            continue
        size = min(BATCH, 2 * size)
        for ((match_id, number), round), left in zip(batch.items(), counts, strict=True):
            await rooms.announce(News(match_id, {str(round.maker): encode(Meter(number, left))}))
