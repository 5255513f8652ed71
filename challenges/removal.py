"""This app's part in "Forget me", in removing a browser, and in `prune`."""

from collections import Counter
from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from challenges import days
from challenges.models import Attempt, Challenge, Group
from games import runtime
from games.storage import columns

BATCH = 100  # in one transaction, so that live moves never wait long


def forget_author(digests: Collection[str], **_: Any) -> Counter[str]:
    """The challenges stay, since they are their players' too."""
    return Counter(
        challenges=Group.objects.filter(author__in=digests).exclude(name="").touch(name="")
    )


def pass_on_groups(digests: Collection[str], heir: str, **_: Any) -> None:
    """A group knows its author by one browser, and the others through the player's ties."""
    Group.objects.filter(author__in=digests).update(author=heir)


def prune(ages: Mapping[str, timedelta | None], **_: Any) -> Counter[str]:
    """Attempts go as the matches that they are. This removes what has none left."""
    now = runtime.world().now()

    def older_than(flag: str) -> Q:
        age = ages[flag]
        return Q(pk=None) if age is None else Q(created_at__lt=columns.moment(now) - age)

    ended = ~Q(state=Challenge.State.OPEN) | Q(taken__gt=0) | Q(group=None)
    stale = older_than("invitations") | (ended & older_than("finished"))
    stale |= Q(state=Challenge.State.OPEN) & older_than("unfinished")
    unplayed = Challenge.objects.filter(
        stale, ~Exists(Attempt.objects.filter(challenge=OuterRef("id")))
    )
    kept = Challenge.objects.filter(group=OuterRef("id")).exclude(id__in=unplayed.values("id"))
    past = unplayed.filter(day__lt=days.open_days(now)[0])
    return Counter(Challenges=_remove(Group.objects.filter(~Exists(kept))) + _remove(past))


def _remove(doomed: QuerySet[Any]) -> int:
    removed = 0
    while True:
        with transaction.atomic():
            ids = list(doomed.values_list("pk", flat=True)[:BATCH])
            if not ids:
                return removed
            _, counts = doomed.filter(pk__in=ids).delete()
        removed += counts.get(Challenge._meta.label, 0)
