"""Who else holds a player's seats, and ending that.

`own` is always the digests of the player's own browsers. Each function that ends something runs in
the caller's transaction, and returns the matches in which a seat was lost.
"""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Exists, Max, Min, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from games import models, signals
from games.players import credentials
from games.players.credentials import LINKS, Kind, Role

Credentials = QuerySet[models.Credential]
MOST_LISTED = 100


class Guest(NamedTuple):
    """A browser or program that holds some of the seats, but not by the player link."""

    id: int  # of one of its credentials
    label: str
    role: str
    is_browser: bool
    can_be_removed: bool
    since: datetime | None
    matches: int
    rival: str  # in the first of those


def _on_shared_device() -> Q:
    return models.match_kind(lambda kind: kind.shared_device)


def _mine(own: Collection[str]) -> Credentials:
    return models.Credential.objects.filter(digest__in=own)


def _others(own: Collection[str]) -> Credentials:
    in_same_match = models.Credential.objects.filter(match__in=_mine(own).values("match"))
    return in_same_match.exclude(digest__in=own)


def _has_returned(own: Collection[str]) -> Exists:
    return Exists(_mine(own).filter(seat=OuterRef("seat"), role=Role.RETURNED))


def _may_end(own: Collection[str]) -> Q:
    """A seat's owner may end anything else there. Nobody else may end an owner's seat.

    A guest may end what came later. One that the friend let in may also end links, and all else
    that the friend let in, since the friend could have let in a browser of their own first.
    """
    owned = _mine(own).filter(match=OuterRef("match"), role=Role.OWNER)
    owned = owned.filter(Q(seat=OuterRef("seat")) | _on_shared_device())  # it links to either
    came_later = Exists(_mine(own).filter(seat=OuterRef("seat"), id__lt=OuterRef("id")))
    return (
        Q(Exists(owned))
        | (~Q(role=Role.OWNER) & came_later)
        | ((Q(kind__in=LINKS) | ~Q(admission="")) & _has_returned(own))
    )


def removable(own: Collection[str]) -> Credentials:
    return _others(own).filter(_may_end(own))


def guests(own: Collection[str]) -> list[Guest]:
    """The latest first. A player who has returned also sees who had the seat before."""
    held = _others(own).filter(_may_end(own) | _has_returned(own)).exclude(kind__in=LINKS)
    found = held.values("digest").annotate(
        first=Coalesce(Min("id", filter=_may_end(own)), Min("id")),
        matches=Count("id"),
        name=Max("label"),
    )
    tallies = {each["first"]: each for each in found.order_by("-first")[:MOST_LISTED]}
    ours_to_end = set(removable(own).filter(id__in=tallies).values_list("id", flat=True))
    rival = models.Seat.objects.filter(match=OuterRef("match")).exclude(id=OuterRef("seat"))
    firsts = models.Credential.objects.filter(id__in=tallies).annotate(rival=rival.values("name"))
    return [
        Guest(
            id=first.id,
            label=tallies[first.id]["name"],
            role=first.role,
            is_browser=first.kind == Kind.DEVICE,
            can_be_removed=first.id in ours_to_end,
            since=first.added_at,
            matches=tallies[first.id]["matches"],
            rival=first.rival or "",
        )
        for first in firsts.order_by("-id")
    ]


def links(own: Collection[str]) -> Credentials:
    return removable(own).filter(kind__in=LINKS)


def newcomers(own: Collection[str]) -> Credentials:
    """Those that a friend has let into these seats, and all that got a seat through them."""
    with_me = _mine(own).filter(seat=OuterRef("seat"), admission=OuterRef("admission"))
    return removable(own).exclude(admission="").exclude(Exists(with_me))


def newcomer_ids(match_id: str, digest: str) -> list[str]:
    """Each is the same in every match, so that a page asks about it once."""
    if not models.Credential.objects.filter(match=match_id).exclude(admission="").exists():
        return []
    found = newcomers(credentials.tied_to(digest)).filter(match=match_id).order_by("id")
    return list(dict.fromkeys(each[:12] for each in found.values_list("admission", flat=True)))


def remove_guest(own: Collection[str], guest_id: int) -> list[str] | None:
    """With the browsers of its player link, which would bring it back; and a newcomer with all
    that came in by the same admission. None if there is no such guest."""
    guest = removable(own).exclude(kind__in=LINKS).filter(id=guest_id).first()
    if guest is None:
        return None
    same_player = Q(digest__in=credentials.tied_to(guest.digest))
    admissions = set(newcomers(own).filter(same_player).values_list("admission", flat=True))
    let_in = newcomers(own).filter(admission__in=admissions)
    seats = list(_not_by_friend(own).filter(id__in=let_in.values("seat")).only("id"))
    ended = revoke_with_ways_back(_either(removable(own).filter(same_player), let_in), own)
    for seat in seats:
        seat.newcomer_removed = True
    models.Seat.objects.bulk_update(seats, ["newcomer_removed"])
    return ended


def revoke_with_ways_back(leaving: Credentials, own: Collection[str]) -> list[str]:
    """End these, the links to their seats, and the tokens that they may have come by."""
    beside = leaving.filter(match=OuterRef("match"))
    here = leaving.filter(seat=OuterRef("seat"))
    is_link = Q(kind__in=LINKS) & Exists(
        beside.filter(Q(seat=OuterRef("seat")) | _on_shared_device())
    )
    is_token = Q(kind=Kind.OWN) & Exists(
        here.filter(Q(role=Role.OWNER) | Q(role=Role.RETURNED, admission=OuterRef("digest")))
    )
    others = models.Credential.objects.filter(match__in=leaving.values("match"))
    ways_back = others.exclude(digest__in=own).filter(is_link | is_token)
    return revoke(_either(leaving, in_whole_series(ways_back)))


def in_whole_series(tokens: Credentials) -> Credentials:
    """A link or token that still opened an earlier match would lead to the rematches again."""
    one_for_each = set(dict(tokens.values_list("digest", "match")).values())
    if not one_for_each:
        return tokens
    in_series = models.Credential.objects.filter(match__in=models.whole_series([*one_for_each]))
    return _either(tokens, in_series.filter(digest__in=tokens.values("digest")))


def issued(own: Collection[str]) -> Credentials:
    """What "Forget me" ends: every link, token and guest. Where the player only has a seat on
    loan, its other guests are not theirs to end. The browsers of an owner keep their seats."""
    on_loan = credentials.seats_of(own, Role.LINKED)
    kept = Q(kind=Kind.DEVICE, role=Role.OWNER) | (Q(seat__in=on_loan) & ~Q(kind__in=LINKS))
    given = removable(own).exclude(kept)
    return _either(given.filter(kind=Kind.DEVICE), in_whole_series(given.exclude(kind=Kind.DEVICE)))


def end_links_of_series(match_id: str) -> list[str]:
    series = models.whole_series([match_id])
    return revoke(models.Credential.objects.filter(kind__in=LINKS, match__in=series))


def revoke(credentials: Credentials) -> list[str]:
    """The latest match is first. Each gets a new chat version, so that any socket there finds
    itself behind, and proves its seat again, even if no message reaches it."""
    found = list(credentials.order_by("-match__changed_at").values_list("match", "digest"))
    ended = list(dict.fromkeys(match_id for match_id, _ in found))
    if ended:
        models.bump_versions(chats=ended)
        credentials.delete()
        signals.seats_ended.send(None, digests={digest for _, digest in found})
    return ended


def _either(one: Credentials, other: Credentials) -> Credentials:
    ids = one.values("id").union(other.values("id"))
    return models.Credential.objects.filter(id__in=ids)


def _not_by_friend(own: Collection[str]) -> QuerySet[models.Seat]:
    """Only there may the player strike a match off, or a loser could do it by a spare browser."""
    return models.Seat.objects.filter(id__in=_mine(own).filter(admission="").values("seat"))


def in_doubt(own: Collection[str]) -> QuerySet[models.Seat]:
    """The seats whose newcomer was removed, until the player says whether those matches count."""
    return _not_by_friend(own).filter(newcomer_removed=True)


def settle(own: Collection[str], match_id: str, counts: bool) -> None:
    seats = in_doubt(own).filter(match=match_id)
    if not counts:
        models.Match.objects.filter(id__in=seats.values("match")).update(uncounted=True)
    seats.update(newcomer_removed=False)
