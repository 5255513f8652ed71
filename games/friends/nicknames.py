"""The names that a player gives their friends, which nobody else sees."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from games.friends.pairs import Pair, circle_of
from games.models import Credential, Nickname
from games.players.credentials import tied_to
from games.storage import erasure


def given_by(browsers: Collection[str]) -> dict[str, str]:
    """By a digest of the friend, the latest last."""
    given = Nickname.objects.filter(holder__in=browsers).order_by("id")
    return dict(given.values_list("friend", "text"))


def among(given: dict[str, str], digests: Collection[str]) -> str:
    """Two friends may have turned out to be one."""
    return next((text for friend, text in reversed(given.items()) if friend in digests), "")


def in_match(digest: str, match_id: str, client: str) -> str:
    """What this browser's player calls the other. Most have given no name, and need no more."""
    given = given_by(tied_to(digest))
    pair = circle_of(digest, client).pair_in(match_id) if given else None
    return among(given, pair.theirs) if pair else ""


@transaction.atomic
def give(browsers: list[str], pair: Pair, text: str) -> None:
    """An empty text takes the name away."""
    _delete(Nickname.objects.filter(holder__in=browsers, friend__in=pair.theirs))
    if text and pair.latest.theirs:  # under each, since any of them may be ended
        Nickname.objects.bulk_create(
            Nickname(holder=browsers[0], friend=friend, text=text)
            for friend in pair.latest.theirs.digests
        )


def remove_between(pair: Pair) -> None:
    _delete_both_ways(pair.own, pair.theirs)


def forget(credentials: QuerySet[Credential], **_: Any) -> None:
    """A nickname may well be the real name of a player who has asked to be forgotten."""
    in_same_matches = Credential.objects.filter(match__in=credentials.values("match"))
    _delete_both_ways(credentials.values("digest"), in_same_matches.values("digest"))


def _delete_both_ways(own: Iterable[object], theirs: Iterable[object]) -> None:
    one_way = Q(holder__in=own, friend__in=theirs)
    _delete(Nickname.objects.filter(one_way | Q(holder__in=theirs, friend__in=own)))


def forget_given(digests: Collection[str], **_: Any) -> None:
    """Also those for the friends of a seat on loan."""
    _delete(Nickname.objects.filter(holder__in=digests))


def pass_on(digests: Collection[str], remaining: Collection[str], **_: Any) -> None:
    if (leaving := set(digests) - set(remaining)) and remaining:
        Nickname.objects.filter(holder__in=leaving).update(holder=min(remaining))
        Nickname.objects.filter(friend__in=leaving).update(friend=min(remaining))


def remove_seatless(digests: Collection[str] | None = None, **_: Any) -> None:
    """Those of browsers or tokens with no seat left: among the `digests`, or else all."""
    named = Q() if digests is None else Q(holder__in=digests) | Q(friend__in=digests)
    holder, friend = (
        Exists(Credential.objects.filter(digest=OuterRef(side))) for side in ("holder", "friend")
    )
    _delete(Nickname.objects.filter(named, ~holder | ~friend))


def _delete(nicknames: QuerySet[Nickname]) -> None:
    """It reads first, since even a delete of no row waits for SQLite's one writer."""
    if nicknames.exists():
        nicknames.delete()
        erasure.note()
