"""This app's part in `prune` and `delete`.

A group goes whole or not at all, and a day's attempts only once it has ended. Otherwise a player
could try the same code again, and totals would shrink. A large group takes many transactions, so
the first one marks it as pruned, after which nothing of it can be opened.
"""

import asyncio
from collections import Counter
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from challenges import days
from challenges.models import Attempt, Challenge, Group, State
from games import runtime
from games.models import Match
from games.play.pruning import delete_matches
from games.storage import columns, store
from games.storage.database import in_database, paced_transaction, timely_transaction

BATCH = 100  # matches in one transaction, so that live moves never wait long
GROUPS_AT_ONCE = 10
JOB_SECONDS = 5
PAUSE_SECONDS = 0.1


def prune(ages: Mapping[str, timedelta | None], **_: Any) -> Counter[str]:
    now = runtime.world().now()

    def older(field: str, *flags: str) -> Q:
        given = [age for flag in flags if (age := ages[flag]) is not None]
        return Q(**{f"{field}__lt": columns.moment(now) - min(given)}) if given else Q(pk__in=[])

    is_over, is_open = Q(match__phase="over"), Q(state=State.OPEN) | Q(group=None)
    old_attempt = is_over & older("match__changed_at", "finished")
    old_attempt |= ~is_over & older("match__changed_at", "abandoned", "unfinished")
    old_code = older("created_at", "invitations") | (is_open & older("created_at", "unfinished"))
    old_code |= (~is_open | Q(taken__gt=0) | Q(group=None)) & older("created_at", "finished")

    ended, removed = Challenge.objects.filter(day__lt=days.open_days(now)[0]), Counter[str]()
    of_ended_days = Attempt.objects.filter(old_attempt, challenge__in=ended)
    while match_ids := _batch_of(of_ended_days):
        with paced_transaction():
            _delete_matches(match_ids)
        removed["Attempts"] += len(match_ids)
    empty = ended.filter(old_code, ~Exists(Attempt.objects.filter(challenge=OuterRef("id"))))
    while some_days := list(empty.values_list("id", flat=True)[:BATCH]):
        with paced_transaction():
            _lock(Challenge.objects.filter(id__in=some_days))
            removed["Challenges"] += empty.filter(id__in=some_days).delete()[0]

    fresh_codes = Challenge.objects.filter(group=OuterRef("id")).exclude(old_code)
    fresh_attempts = Attempt.objects.filter(challenge__group=OuterRef("id")).exclude(old_attempt)
    stale = Group.objects.filter(~Exists(fresh_codes), ~Exists(fresh_attempts))
    for group_ids in store.in_batches(list(stale.values_list("id", flat=True)), GROUPS_AT_ONCE):
        removed += _mark_pruned(group_ids, stale)
    _delete_all()
    return removed


def delete_group(group_id: int) -> None:
    _mark_pruned([group_id], Group.objects.all())
    _delete_all()


def _delete_all() -> None:
    while _pruned().exists():
        with paced_transaction():
            _delete_some()


async def finish() -> None:
    """A job, for a `prune` that was killed."""
    while await in_database(_pruned().exists):
        await in_database(timely_transaction()(_delete_some))
        await asyncio.sleep(PAUSE_SECONDS)


def _pruned() -> QuerySet[Challenge]:
    return Challenge.with_pruned.filter(state=State.PRUNED)


def _mark_pruned(group_ids: list[int], stale: QuerySet[Group]) -> Counter[str]:
    """Under their locks, so that nobody joins one meanwhile."""
    with paced_transaction():
        _lock(Group.objects.filter(id__in=group_ids))
        _lock(Challenge.objects.filter(group__in=group_ids))
        still_stale = list(stale.filter(id__in=group_ids).values_list("id", flat=True))
        codes = Challenge.objects.filter(group__in=still_stale)
        attempts = Attempt.objects.filter(challenge__in=codes).count()
        return Counter(Attempts=attempts, Challenges=codes.update(state=State.PRUNED))


def _delete_some() -> None:
    """Of the pruned groups: their matches, and once those are gone, themselves."""
    group_ids = list(_pruned().values_list("group", flat=True).distinct()[:BATCH])
    if match_ids := _batch_of(Attempt.objects.filter(challenge__group__in=group_ids)):
        _delete_matches(match_ids)
    else:
        _lock(groups := Group.objects.filter(id__in=group_ids))
        groups.delete()


def _batch_of(attempts: QuerySet[Attempt]) -> list[str]:
    return list(attempts.values_list("match", flat=True)[:BATCH])


def _delete_matches(match_ids: list[str]) -> None:
    _lock(Match.objects.filter(id__in=match_ids))
    delete_matches(match_ids)


def _lock(rows: QuerySet[Any]) -> None:
    list(rows.select_for_update().order_by("pk").values("pk"))
