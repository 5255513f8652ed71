"""The maker's meter: how many codes the breaker still has to choose from."""

import asyncio

from games import background, rooms, thinking
from games.peers import News
from games.protocol import encode
from games.table import Table
from scoring.refusal import Refusal
from scoring.round import Round
from solver.counting import codes_left_in_each

# Requests gather for this long. A trip to the solver costs more than most counts do.
GATHER_SECONDS = 0.15
BATCH = 200

_wanted: dict[tuple[str, int], Round] = {}
_counting: asyncio.Task[None] | None = None


def update(table: Table) -> None:
    """Count for each person whose code is being broken. A newer request replaces an older."""
    global _counting
    for round in table.match.rounds[-2:]:
        # The computer's rows are all in before the page has shown them, so it needs the last count.
        watched = round.phase == "guessing" or (round.rows and round.breaker == table.computer)
        person = None if round.maker == table.computer else round.maker
        if watched and person and not rooms.is_away(table.id, person):
            _wanted[table.id, round.number] = round
    if _wanted and (_counting is None or _counting.done()):
        _counting = background.spawn(_count())


async def _count() -> None:
    while _wanted:
        await asyncio.sleep(GATHER_SECONDS)
        batch = {key: _wanted.pop(key) for key in list(_wanted)[:BATCH]}
        questions = [(round.rules, thinking.clues_of(round)) for round in batch.values()]
        try:
            counts = await thinking.for_play.run(codes_left_in_each, questions)
        except Refusal:
            _wanted.update(batch | _wanted)
            continue
        for ((match_id, number), round), left in zip(batch.items(), counts, strict=True):
            frame = encode({"type": "meter", "round": number, "left": left})
            await rooms.announce(News(match_id, {str(round.maker): frame}))
