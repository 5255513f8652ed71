"""A round's review is worked out once, and kept."""

import asyncio
from typing import Any, NamedTuple

from games import models, runtime
from games.computer import pool
from games.match.state import MatchState
from games.protocol.outgoing import ReviewPending
from games.storage import store
from games.storage.database import in_database
from scoring.pegs import Pegs
from scoring.refusal import N_, Refusal
from scoring.round import Round
from solver.review import review

UNSAVED_SECONDS = 30  # how long a review that couldn't be saved waits to be fetched


class _Job(NamedTuple):
    """It outlives the request that started it, so asking again loses no place in the queue."""

    ticket: pool.Ticket
    task: asyncio.Task[Any]


_under_way = runtime.per_process(dict[int, _Job])  # by the round's id


def finished_round(state: MatchState, number: int) -> Round:
    rounds = state.match.rounds
    if not 1 <= number <= len(rounds) or rounds[number - 1].phase != "over":
        raise Refusal("not_allowed", N_("A round can be reviewed once it is over."))
    return rounds[number - 1]


async def review_of(match_id: str, number: int, client: str) -> Any:
    found = await _kept_or_job(match_id, number, client)
    if isinstance(found, _Job):
        return await asyncio.shield(found.task)  # others may be waiting for it too
    return found.findings


async def review_or_progress(match_id: str, number: int, client: str) -> Any:
    """Like `review_of`, but it gives a `ReviewPending` rather than wait."""
    try:
        found = await _kept_or_job(match_id, number, client)
        if not isinstance(found, _Job):
            return found.findings
        if found.task.done():
            return found.task.result()
    except pool.Resting:
        return ReviewPending("restarting", 0)
    ahead = pool.for_reviews().ahead_of(found.ticket)
    if pool.for_reviews().is_recovering:
        return ReviewPending("restarting", ahead)
    return ReviewPending("waiting" if ahead else "working", ahead)


async def _kept_or_job(match_id: str, number: int, client: str) -> models.Review | _Job:
    state = await in_database(store.load, match_id)
    round, round_id = finished_round(state, number), state.round_ids[number - 1]
    if job := _under_way().get(round_id):
        return job
    kept = await in_database(models.Review.objects.filter(round=round_id).first)
    if job := _under_way().get(round_id):  # another request may have started it meanwhile
        return job
    if kept and not _is_unscored(kept):
        return kept
    bests = [tuple(row["best"]) for row in kept.findings["rows"]] if kept else None
    ticket = pool.Ticket(round_id, client)
    pool.for_reviews().check(ticket)
    task = runtime.spawn(_work_out(round, round_id, bests, ticket))
    job = _under_way()[round_id] = _Job(ticket, task)
    await asyncio.sleep(0)  # it takes its place in the queue
    return job


def _is_unscored(kept: models.Review) -> bool:
    """Version 1.0 stored no skill, and a migration has removed any that was counted otherwise.
    Those reviews are redone, keeping each `best`."""
    return isinstance(kept.findings, dict) and "skill" not in kept.findings


async def _work_out(
    round: Round, round_id: int, bests: list[Pegs] | None, ticket: pool.Ticket
) -> Any:
    unsaved = False
    try:
        found = await pool.for_reviews().run(
            review,
            *(round.rules, pool.clues_of(round), round.code, bests, round.hinted, round.stopped),
            ticket=ticket,
        )
        unsaved = not await _save(round_id, found)
        return found
    finally:
        if unsaved:
            asyncio.get_running_loop().call_later(UNSAVED_SECONDS, _under_way().pop, round_id)
        else:
            del _under_way()[round_id]


async def _save(round_id: int, findings: object) -> bool:
    try:
        await in_database(
            models.Review.objects.bulk_create,
            [models.Review(round_id=round_id, findings=findings)],
            update_conflicts=True,
            update_fields=["findings"],
            unique_fields=["round"],
        )
    except Refusal:  # as on a full disk
        return False
    return True
