"""This app's part in `prune`.

A group goes whole or not at all, and a day's attempts only once it has ended. Otherwise a player
could try the same code again, and totals would shrink.
"""

from collections import Counter
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from challenges import days
from challenges.models import Attempt, Challenge, Group
from games import runtime
from games.models import Match
from games.storage import columns

BATCH = 100  # matches in one transaction, so that live moves never wait long


def prune(ages: Mapping[str, timedelta | None], **_: Any) -> Counter[str]:
    now = runtime.world().now()

    def older(field: str, *flags: str) -> Q:
        given = [age for flag in flags if (age := ages[flag]) is not None]
        return Q(**{f"{field}__lt": columns.moment(now) - min(given)}) if given else Q(pk__in=[])

    is_over, is_open = Q(match__phase="over"), Q(state=Challenge.State.OPEN)
    old_attempt = is_over & older("match__changed_at", "finished")
    old_attempt |= ~is_over & older("match__changed_at", "abandoned", "unfinished")
    old_code = older("created_at", "invitations") | (is_open & older("created_at", "unfinished"))
    old_code |= (~is_open | Q(taken__gt=0) | Q(group=None)) & older("created_at", "finished")

    ended = Challenge.objects.filter(day__lt=days.open_days(now)[0])
    removed = _remove_matches(Attempt.objects.filter(old_attempt, challenge__in=ended))
    empty = ended.filter(old_code, ~Exists(Attempt.objects.filter(challenge=OuterRef("id"))))
    for day in list(empty.values_list("id", flat=True)):
        with transaction.atomic():
            _lock(Challenge.objects.filter(id=day))
            removed["Challenges"] += empty.filter(id=day).delete()[0]

    fresh_codes = Challenge.objects.filter(group=OuterRef("id")).exclude(old_code)
    fresh_attempts = Attempt.objects.filter(challenge__group=OuterRef("id")).exclude(old_attempt)
    stale = Group.objects.filter(~Exists(fresh_codes), ~Exists(fresh_attempts))
    for group_id in list(stale.values_list("id", flat=True)):
        removed += _remove_group(group_id, stale)
    return removed


def _remove_group(group_id: int, stale: QuerySet[Group]) -> Counter[str]:
    """It is closed first, under its locks, so that nobody joins it meanwhile."""
    group, codes = Group.objects.filter(id=group_id), Challenge.objects.filter(group=group_id)
    with transaction.atomic():
        _lock(group)
        _lock(codes)
        if not stale.filter(id=group_id).exists():
            return Counter()
        count = codes.update(state=Challenge.State.CLOSED)
    removed = _remove_matches(Attempt.objects.filter(challenge__group=group_id))
    stale.filter(id=group_id).delete()
    return removed + Counter(Challenges=count)


def _remove_matches(attempts: QuerySet[Attempt]) -> Counter[str]:
    removed = Counter[str]()
    while ids := list(attempts.values_list("match", flat=True)[:BATCH]):
        with transaction.atomic():
            _lock(matches := Match.objects.filter(id__in=ids))
            matches.delete()
        removed["Attempts"] += len(ids)
    return removed


def _lock(rows: QuerySet[Any]) -> None:
    list(rows.select_for_update().order_by("pk").values("pk"))
