"""A round's review is worked out once, and kept."""

import asyncio
from typing import Any

from games import models, runtime
from games.computer import pool
from games.match.table import Table
from games.storage import store
from games.storage.database import in_database
from scoring.refusal import N_, Refusal
from scoring.round import Round
from solver.review import review

_under_way = runtime.owned(dict[int, asyncio.Task[Any]])  # by the round's id


def finished_round(table: Table, number: int) -> Round:
    rounds = table.match.rounds
    if not 1 <= number <= len(rounds) or rounds[number - 1].phase != "over":
        raise Refusal("not_allowed", N_("A round can be reviewed once it is over."))
    return rounds[number - 1]


async def review_of(match_id: str, number: int) -> Any:
    table = await in_database(store.load, match_id)
    round, round_id = finished_round(table, number), table.round_ids[number - 1]
    if round_id not in _under_way():
        _under_way()[round_id] = runtime.spawn(_kept_or_new(round, round_id))
    return await asyncio.shield(_under_way()[round_id])  # others may be waiting for it too


async def _kept_or_new(round: Round, round_id: int) -> Any:
    try:
        kept = await in_database(models.Review.objects.filter(round=round_id).first)
        if kept is None:
            found = await pool.for_reviews.run(review, round.rules, pool.clues_of(round))
            kept, _ = await in_database(
                models.Review.objects.get_or_create, round_id=round_id, defaults={"findings": found}
            )
        return kept.findings
    finally:
        del _under_way()[round_id]
