"""Telling whether a challenge's view has changed, at less cost than reading it."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Sum

from challenges.models import NAME, Attempt, Challenge, State


class Fingerprint(NamedTuple):
    """A move changes only its own code's fingerprint, however many codes the group has."""

    group_version: int
    erased_names: int  # in the whole group; "Forget me" knows of no group to raise a version in
    closed: bool
    closes_at: datetime
    moves: int


def of(challenge: Challenge, erased_names: int | None = None) -> Fingerprint:
    """Counting the erased names reads the whole group, so a caller may give an earlier count."""
    assert challenge.group
    if erased_names is None:
        erased_names = _erased_names([challenge.group.id]).get(challenge.group.id, 0)
    return _fingerprint(challenge, erased_names, _moves([challenge]).get(challenge.id, 0))


def of_each(ids: Collection[str]) -> dict[str, Fingerprint]:
    found = list(Challenge.objects.filter(id__in=ids).select_related("group"))
    erased, moves = _erased_names({each.group_id for each in found}), _moves(found)
    return {
        each.id: _fingerprint(each, erased.get(each.group_id, 0), moves.get(each.id, 0))
        for each in found
    }


def _fingerprint(challenge: Challenge, erased_names: int, moves: int) -> Fingerprint:
    assert challenge.group
    version = challenge.group.version
    return Fingerprint(version, erased_names, challenge.closed, challenge.closes_at, moves)


def _erased_names(group_ids: Collection[int | None]) -> dict[int | None, int]:
    nameless = Attempt.objects.filter(challenge__group__in=group_ids, **{NAME: ""})
    return dict(nameless.values_list("challenge__group").annotate(Count("match")))


def _moves(challenges: list[Challenge]) -> dict[str, int]:
    in_play = [each.id for each in challenges if each.state != State.CLOSED]
    attempts = Attempt.objects.filter(challenge__in=in_play)
    return dict(attempts.values_list("challenge").annotate(Sum("match__version")))
