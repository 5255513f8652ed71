"""Who else holds a player's seats, and ending that.

`own` is always the digests of the player's own browsers. Each function that ends something runs in
the caller's transaction, and returns the matches in which a seat was lost.
"""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db import connection
from django.db.models import Count, Exists, Max, Min, OuterRef, Q, QuerySet

from games import identity, models
from games.identity import LINKS, Kind, Role
from games.players import signals

Credentials = QuerySet[models.Credential]
MOST_LISTED = 100


class Guest(NamedTuple):
    """A browser or program that holds some of the seats, but not by the player link."""

    id: int  # of one of its credentials
    label: str
    role: str
    is_browser: bool
    since: datetime | None
    matches: int
    rival: str  # in the first of those


def removable(own: Collection[str]) -> Credentials:
    """A seat's owner may end anything else there. Any other holder may end only what came later
    and is no owner, so that nobody who is let in can lock the player out."""
    mine = models.Credential.objects.filter(digest__in=own)
    here = mine.filter(seat=OuterRef("seat"))
    owned = mine.filter(match=OuterRef("match"), role=Role.OWNER).filter(
        Q(seat=OuterRef("seat")) | Q(match__shared=True)  # that device makes links to either seat
    )
    came_later = ~Q(role=Role.OWNER) & Exists(here.filter(id__lt=OuterRef("id")))
    others = models.Credential.objects.filter(match__in=mine.values("match"))
    return others.exclude(digest__in=own).filter(Exists(owned) | came_later)


def guests(own: Collection[str]) -> list[Guest]:
    """The latest first."""
    held = removable(own).exclude(kind__in=LINKS).values("digest")
    found = held.annotate(first=Min("id"), matches=Count("id"), name=Max("label"))
    tallies = {each["first"]: each for each in found.order_by("-first")[:MOST_LISTED]}
    rival = models.Seat.objects.filter(match=OuterRef("match")).exclude(id=OuterRef("seat"))
    firsts = models.Credential.objects.filter(id__in=tallies).annotate(rival=rival.values("name"))
    return [
        Guest(
            first.id,
            tallies[first.id]["name"],
            first.role,
            first.kind == Kind.DEVICE,
            first.added_at,
            tallies[first.id]["matches"],
            first.rival or "",
        )
        for first in firsts.order_by("-id")
    ]


def links(own: Collection[str]) -> Credentials:
    return removable(own).filter(kind__in=LINKS)


def newcomers(digest: str) -> Credentials:
    """Those that a friend has let into this holder's seats."""
    return removable(identity.tied_to(digest)).filter(role=Role.RETURNED)


def newcomer_ids(match_id: str, digest: str) -> list[str]:
    """Each is the same in every match, so that a page asks about it once."""
    here = models.Credential.objects.filter(match=match_id, role=Role.RETURNED)
    found = newcomers(digest).filter(match=match_id) if here.exists() else here.none()
    return [each[:12] for each in found.order_by("id").values_list("digest", flat=True)]


def remove_guest(own: Collection[str], guest_id: int) -> list[str] | None:
    """With the browsers of its player link, which would bring it back. None if there is none."""
    guest = removable(own).exclude(kind__in=LINKS).filter(id=guest_id).first()
    if guest is None:
        return None
    theirs = removable(own).filter(digest__in=identity.tied_to(guest.digest))
    let_in = theirs.filter(role=Role.RETURNED)
    seats = list(let_in.values_list("seat", flat=True))
    ended = end_with_ways_back(theirs, own)
    flagged = [models.Seat(id=seat, newcomer_removed=True) for seat in seats]
    models.Seat.objects.bulk_update(flagged, ["newcomer_removed"])
    return ended


def end_with_ways_back(leaving: Credentials, own: Collection[str]) -> list[str]:
    """End these, the links to their matches, and the tokens that they may have come by."""
    same_way = leaving.filter(seat=OuterRef("seat"), role=OuterRef("role"))
    ways_back = removable(own).filter(
        Q(kind__in=LINKS, match__in=leaving.values("match")) | Q(Exists(same_way), kind=Kind.OWN)
    )
    return end(_either(leaving, ways_back))


def given_out(own: Collection[str]) -> Credentials:
    """What "Forget me" ends: every link, token and guest. Where the player only has a seat on
    loan, its other guests are not theirs to end. The browsers of an owner keep their seats."""
    on_loan = identity.seats_of(own, Role.LINKED)
    kept = Q(kind=Kind.DEVICE, role=Role.OWNER) | (Q(seat__in=on_loan) & ~Q(kind__in=LINKS))
    return removable(own).exclude(kept)


def end_links_of_series(match_id: str) -> list[str]:
    series = models.whole_series([match_id])
    return end(models.Credential.objects.filter(kind__in=LINKS, match__in=series))


def end(credentials: Credentials) -> list[str]:
    """The latest match is first. Each gets a new chat version, so that any socket there finds
    itself behind, and proves its seat again, even if no news reaches it."""
    found = list(credentials.order_by("-match__changed_at").values_list("match", "digest"))
    ended = list(dict.fromkeys(match_id for match_id, _ in found))
    if ended:
        with connection.cursor() as cursor:  # one by one, in a group commit's order of locks
            raise_version = "UPDATE games_match SET chat_version = chat_version + 1 WHERE id = %s"
            cursor.executemany(raise_version, [(match_id,) for match_id in sorted(ended)])
        credentials.delete()
        signals.send(signals.seats_ended, digests={digest for _, digest in found})
    return ended


def _either(one: Credentials, other: Credentials) -> Credentials:
    ids = one.values("id").union(other.values("id"))
    return models.Credential.objects.filter(id__in=ids)


def in_doubt(own: Collection[str]) -> QuerySet[models.Seat]:
    """The seats whose newcomer was removed, until the player says whether those matches count."""
    return identity.seats_of(own).filter(newcomer_removed=True)


def settle(own: Collection[str], match_id: str, counts: bool) -> None:
    seats = in_doubt(own).filter(match=match_id)
    if not counts:
        models.Match.objects.filter(id__in=seats.values("match")).update(uncounted=True)
    seats.update(newcomer_removed=False)
