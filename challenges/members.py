"""Which attempts in a group are one person's: those with the same `member`."""

from collections import defaultdict
from typing import Any

from challenges.models import NAME, Attempt, AttemptQuerySet, Challenge, Group
from games.models import Browser
from games.players import identity


def on_joining(challenge: Challenge, secret: str, name: str) -> str | None:
    """The member that this player is already, if any. For the new attempt's transaction."""
    earlier = _named(identity.digest(secret)).in_group_of(challenge)
    found: list[tuple[str, str]] = list(earlier.values_list("member", NAME))
    if not found:
        return None
    members, (_, last_name) = [member for member, _ in found], found[-1]
    if len(set(members)) > 1 or name != last_name:
        _unite(challenge.group_id, members)
    return members[0]


def on_browser_saved(instance: Browser, **_: Any) -> None:
    """A browser that opens a player link may bring attempts at the same groups as the player's."""
    by_group = defaultdict(list)
    theirs = _named(instance.digest).exclude(challenge__group=None)
    for group_id, member in theirs.values_list("challenge__group", "member"):
        by_group[group_id].append(member)
    for group_id, members in sorted(by_group.items()):
        if len(set(members)) > 1:
            _unite(group_id, members)


def _named(digest: str) -> AttemptQuerySet:
    """A player whose name was erased joins as a new person, so the old lines stay nameless."""
    named = Attempt.objects.owned_by(digest).filter(**{f"{NAME}__gt": ""})
    return named.order_by("challenge__number", "started_at", "match")


def _unite(group_id: int | None, members: list[str]) -> None:
    """It changes the lines of the earlier codes, as a new name does."""
    Group.objects.filter(id=group_id or 0).touch()
    others = Attempt.objects.filter(challenge__group=group_id, member__in=members)
    others.exclude(member=members[0]).update(member=members[0])
